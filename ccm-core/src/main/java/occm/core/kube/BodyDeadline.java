package occm.core.kube;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.fabric8.kubernetes.client.http.StandardHttpRequest;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Fails a body that outlasts its request's timeout, and closes its connection. The JDK's own
 * timeout stops counting once the headers have come.
 */
final class BodyDeadline implements Interceptor {
  @Override
  public void after(
      HttpRequest request,
      HttpResponse<?> response,
      AsyncBody.Consumer<List<ByteBuffer>> consumer) {
    if (request instanceof StandardHttpRequest timed && response.body() instanceof AsyncBody body) {
      var _ =
          body.done()
              .orTimeout(timed.getTimeout().toMillis(), TimeUnit.MILLISECONDS)
              .whenComplete(
                  (_, failure) -> {
                    if (failure != null) {
                      body.cancel();
                    }
                  });
    }
  }
}
