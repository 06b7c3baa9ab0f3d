package occm.core.kube;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * The lines of a streamed answer, read as they come. It stands in for fabric8's watch, which can
 * miss a connection that breaks while an event is being handled.
 */
final class LineStream implements AutoCloseable {
  // An empty chunk marks the end. Only one is asked for at a time.
  private final BlockingQueue<Optional<List<ByteBuffer>>> chunks = new LinkedBlockingQueue<>();
  private final ByteArrayOutputStream partial = new ByteArrayOutputStream();
  private final Deque<byte[]> lines = new ArrayDeque<>();
  private final HttpResponse<AsyncBody> response;

  LineStream(HttpClient http, URI uri, Duration lifetime) {
    var request =
        http.newHttpRequestBuilder()
            .uri(uri)
            .header("Accept", "application/json")
            .timeout(lifetime.toSeconds(), TimeUnit.SECONDS)
            .build();
    try {
      response =
          http.consumeBytes(request, (buffers, _) -> chunks.add(Optional.of(buffers))).join();
    } catch (CompletionException failure) {
      throw new KubernetesClientException("No answer", failure);
    }
    var _ = response.body().done().whenComplete((_, _) -> chunks.add(Optional.empty()));
  }

  int status() {
    return response.code();
  }

  /** Empty once the stream has ended, broken or stayed silent this long. A cut line is dropped. */
  Optional<byte[]> next(Duration silence) throws InterruptedException {
    while (lines.isEmpty()) {
      response.body().consume();
      var chunk = chunks.poll(silence.toSeconds(), TimeUnit.SECONDS);
      if (chunk == null || chunk.isEmpty()) {
        return Optional.empty();
      }
      chunk.get().forEach(this::split);
    }
    return Optional.of(lines.remove());
  }

  private void split(ByteBuffer buffer) {
    while (buffer.hasRemaining()) {
      byte next = buffer.get();
      if (next == '\n') {
        lines.add(partial.toByteArray());
        partial.reset();
      } else {
        partial.write(next);
      }
    }
  }

  @Override
  public void close() {
    response.body().cancel();
  }
}
