package occm.octavia.cloud.write;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Holds an edit of the Nodes' ports until every other running reconcile has reached a port edit
 * too, or has ended. Their edits then share one write to each port, which is Neutron's slowest
 * call. A reconcile that runs alone never waits.
 */
final class PortEditBarrier {
  private int running;
  private int waiting;
  private CountDownLatch gate = new CountDownLatch(1);

  synchronized void enter() {
    running++;
  }

  synchronized void leave() {
    running--;
    openIfAllWait();
  }

  /** When the first waiting edit times out, every waiting edit is sent. */
  void awaitOthers(Duration patience) {
    var joined = join();
    try {
      if (!joined.await(patience.toNanos(), TimeUnit.NANOSECONDS)) {
        open(joined);
      }
    } catch (InterruptedException _) {
      open(joined);
      Thread.currentThread().interrupt();
    }
  }

  private synchronized CountDownLatch join() {
    var joined = gate;
    waiting++;
    openIfAllWait();
    return joined;
  }

  private void openIfAllWait() {
    if (waiting > 0 && waiting >= running) {
      open(gate);
    }
  }

  private synchronized void open(CountDownLatch joined) {
    if (joined.getCount() > 0) {
      joined.countDown();
      gate = new CountDownLatch(1);
      waiting = 0;
    }
  }
}
