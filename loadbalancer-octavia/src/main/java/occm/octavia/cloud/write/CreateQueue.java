package occm.octavia.cloud.write;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;

/**
 * Limits concurrent load balancer creates. Octavia runs a project's creates one at a time, under
 * its quota lock, so more would tie up its workers, time out, or get a 503 after 50 s.
 */
final class CreateQueue {
  // The second request waits at Octavia's lock, so that the lock is never idle.
  private static final int IN_FLIGHT = 2;

  // A longer wait means Octavia hangs. Each Service then sends its own request, to get the error.
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** One request's place in the queue. Closing the turn lets the next request go. */
  final class Turn implements AutoCloseable {
    private boolean held;

    boolean comesWithin(Duration wait) {
      try {
        held = held || turns.tryAcquire(wait.toNanos(), TimeUnit.NANOSECONDS);
        return held;
      } catch (InterruptedException stopping) {
        Thread.currentThread().interrupt();
        throw new ProblemException(Reason.INTERRUPTED, "The controller is stopping.", "");
      }
    }

    void await() {
      comesWithin(PATIENCE);
    }

    @Override
    public void close() {
      turns.release(held ? 1 : 0);
      held = false;
    }
  }

  private final Semaphore turns = new Semaphore(IN_FLIGHT, true);

  Turn join() {
    return new Turn();
  }
}
