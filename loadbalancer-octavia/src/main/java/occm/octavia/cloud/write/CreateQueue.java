package occm.octavia.cloud.write;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;

/**
 * Sends few requests for a load balancer at a time. Octavia takes a project's one after another,
 * under the lock on its quota. More would hold its workers, time out, or get a 503 after 50 s.
 */
final class CreateQueue {
  // The second waits at Octavia's lock, so that this is never idle.
  private static final int IN_FLIGHT = 2;

  // Past this, Octavia hangs. Each Service should then learn that from a request of its own.
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** One request's place. Closing it lets the next one go. */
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
