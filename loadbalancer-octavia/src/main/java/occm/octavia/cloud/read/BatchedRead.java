package occm.octavia.cloud.read;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;

/**
 * A list call whose filter takes several values. Callers that arrive during a call share the next
 * call, which starts after they asked, so its result is as fresh as a separate call's.
 */
public final class BatchedRead<T> {
  // Proxies commonly refuse a request line of over 8 KiB.
  private static final int MOST_CHARACTERS = 3_000;
  // One slow call must not hold up all later ones.
  private static final long PATIENCE_SECONDS = 2;

  private final class Batch {
    final Set<String> values = new LinkedHashSet<>();
    final FutureTask<List<T>> call = new FutureTask<>(() -> read.apply(close(this)));
    int characters;
  }

  private final Function<List<String>, List<T>> read;
  private final Semaphore turn = new Semaphore(1, true);
  private Optional<Batch> open = Optional.empty();

  BatchedRead(Function<List<String>, List<T>> read) {
    this.read = read;
  }

  /** The result also includes what other callers asked for. */
  public List<T> get(List<String> values) {
    Batch batch;
    boolean first;
    synchronized (this) {
      batch = open.filter(waiting -> waiting.characters < MOST_CHARACTERS).orElseGet(Batch::new);
      first = batch.values.isEmpty();
      values.stream()
          .filter(batch.values::add)
          .forEach(value -> batch.characters += value.length());
      open = Optional.of(batch);
    }
    try {
      if (first) {
        send(batch);
      }
      return batch.call.get();
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw new ProblemException(Reason.INTERRUPTED, "The controller is stopping.", "");
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(failure.getCause());
    }
  }

  private void send(Batch batch) throws InterruptedException {
    boolean hasTurn = false;
    try {
      hasTurn = turn.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } finally {
      // Other callers may be waiting for this batch, even if this thread was interrupted.
      batch.call.run();
      turn.release(hasTurn ? 1 : 0);
    }
  }

  private synchronized List<String> close(Batch batch) {
    open = open.filter(other -> !other.equals(batch));
    return List.copyOf(batch.values);
  }
}
