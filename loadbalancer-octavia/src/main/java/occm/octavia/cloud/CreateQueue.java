package occm.octavia.cloud;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import occm.core.problem.ProblemException;

/**
 * Sends few requests for a load balancer at a time. Octavia takes a project's one after another,
 * under the lock on its quota. More would hold its workers, time out, or get a 503 after 50 s.
 */
final class CreateQueue {
  // The second waits at Octavia's lock, so that this is never idle.
  private static final int IN_FLIGHT = 2;

  // Past this, Octavia hangs. Each Service should then learn that from a request of its own.
  private static final long PATIENCE_SECONDS = 120;

  private final Semaphore turns = new Semaphore(IN_FLIGHT, true);
  private final AtomicInteger unanswered = new AtomicInteger();

  <T> T send(Supplier<T> request) {
    boolean hasTurn = false;
    unanswered.incrementAndGet();
    try {
      hasTurn = turns.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS);
      return request.get();
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw new ProblemException("Interrupted", "The controller is stopping.", "");
    } finally {
      unanswered.decrementAndGet();
      turns.release(hasTurn ? 1 : 0);
    }
  }

  boolean isBusy() {
    return unanswered.get() > 0;
  }
}
