package occm.core.kube;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.net.http.HttpResponse.BodySubscriber;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * The lines of a streamed answer, read as they come. The stream is cut at the end of its lifetime.
 */
final class LineStream implements BodySubscriber<LineStream>, Closeable {
  // An empty chunk marks the end. Only one is asked for at a time.
  private final BlockingQueue<Optional<List<ByteBuffer>>> chunks = new LinkedBlockingQueue<>();
  private final Deque<byte[]> lines = new ArrayDeque<>();
  private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final int status;
  private ByteArrayOutputStream partial = new ByteArrayOutputStream();

  LineStream(int status, Duration lifetime) {
    this.status = status;
    var _ =
        ended
            .orTimeout(lifetime.toMillis(), TimeUnit.MILLISECONDS)
            .whenComplete((_, _) -> chunks.add(Optional.empty()));
  }

  int status() {
    return status;
  }

  /** Empty once the stream has ended or broken. A cut line is dropped. */
  Optional<byte[]> next() throws InterruptedException {
    while (lines.isEmpty()) {
      var chunk = chunks.take();
      if (chunk.isEmpty()) {
        return Optional.empty();
      }
      chunk.get().forEach(this::split);
      subscription.join().request(1);
    }
    return Optional.of(lines.remove());
  }

  private void split(ByteBuffer buffer) {
    var bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    int start = 0;
    for (int at = 0; at < bytes.length; at++) {
      if (bytes[at] == '\n') {
        partial.write(bytes, start, at - start);
        lines.add(partial.toByteArray());
        // A reused buffer would stay as large as the largest object.
        partial = new ByteArrayOutputStream();
        start = at + 1;
      }
    }
    partial.write(bytes, start, bytes.length - start);
  }

  @Override
  public CompletionStage<LineStream> getBody() {
    return subscription.thenApply(_ -> this);
  }

  @Override
  public void onSubscribe(Flow.Subscription given) {
    subscription.complete(given);
    given.request(1);
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    chunks.add(Optional.of(buffers));
  }

  @Override
  public void onError(Throwable broken) {
    ended.complete(true);
  }

  @Override
  public void onComplete() {
    ended.complete(true);
  }

  @Override
  public void close() {
    ended.complete(true);
    subscription.join().cancel();
  }
}
