package occm.core.kube;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.StandardHttpRequest;
import io.fabric8.kubernetes.client.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import occm.core.problem.ProblemException;

/** Hands fabric8's requests to a {@link RequestSender}. Each future is complete when returned. */
record BlockingHttpClient(RequestSender sender) implements HttpClient {
  @Override
  public <T> CompletableFuture<HttpResponse<T>> sendAsync(HttpRequest request, Class<T> type) {
    return send(request, (http, prepared) -> http.sendAsync(prepared, type));
  }

  @Override
  public CompletableFuture<HttpResponse<AsyncBody>> consumeBytes(
      HttpRequest request, AsyncBody.Consumer<List<ByteBuffer>> consumer) {
    return send(request, (http, prepared) -> http.consumeBytes(prepared, consumer));
  }

  private <T> CompletableFuture<HttpResponse<T>> send(
      HttpRequest request, RequestSender.Call<T> call) {
    try {
      return CompletableFuture.completedFuture(sender.send((StandardHttpRequest) request, call));
    } catch (ExecutionException failure) {
      return CompletableFuture.failedFuture(requireNonNullElse(failure.getCause(), failure));
    } catch (InterruptedException _) {
      throw ProblemException.stopping();
    }
  }

  @Override
  public HttpRequest.Builder newHttpRequestBuilder() {
    return new StandardHttpRequest.Builder();
  }

  @Override
  public DerivedClientBuilder newBuilder() {
    throw new UnsupportedOperationException("KubeConnection makes the clients.");
  }

  @Override
  public WebSocket.Builder newWebSocketBuilder() {
    throw new UnsupportedOperationException("Watches are plain HTTP.");
  }

  /** The connections are shared, and last as long as the process. */
  @Override
  public void close() {}

  @Override
  public boolean isClosed() {
    return false;
  }
}
