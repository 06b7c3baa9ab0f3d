package occm.octavia.cloud;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Holds an edit of the Nodes' ports until every other running reconcile has reached one too, or has
 * ended. Their edits then share one write to each port, which is Neutron's slowest call. A
 * reconcile that runs alone never waits.
 */
final class PortEditBarrier {
  private int running;
  private int waiting;
  private long openings;

  synchronized void enter() {
    running++;
  }

  synchronized void leave() {
    running--;
    if (waiting > 0 && waiting >= running) {
      open();
    }
  }

  /** When one's patience ends, all who wait go on together. */
  synchronized void awaitOthers(Duration patience) {
    long opening = openings;
    long deadline = System.nanoTime() + patience.toNanos();
    waiting++;
    try {
      while (opening == openings && waiting < running && System.nanoTime() - deadline < 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    if (opening == openings) {
      open();
    }
  }

  private void open() {
    openings++;
    waiting = 0;
    notifyAll();
  }
}
