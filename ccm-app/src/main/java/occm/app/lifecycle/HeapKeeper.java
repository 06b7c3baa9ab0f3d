package occm.app.lifecycle;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.function.LongSupplier;
import occm.core.time.Interruptible;
import occm.core.time.Timekeeper;

/**
 * Runs a full collection once the heap has grown well past its size after the last one, and at
 * least once a minute. The serial collector of Java 25 has no option for either: it fills the heap
 * to its limit before it collects the old generation, and hands memory back only then.
 */
final class HeapKeeper {
  private static final long LEAST_SLACK = 6 << 20;
  private static final Duration LONGEST_GAP = Duration.ofMinutes(1);

  private final LongSupplier used;
  private final Runnable collect;
  private final Timekeeper time;
  private long live;
  private Duration due;

  HeapKeeper(LongSupplier used, Runnable collect, Timekeeper time) {
    this.time = time;
    this.due = time.elapsed().plus(LONGEST_GAP);
    this.used = used;
    this.collect = collect;
    this.live = used.getAsLong();
  }

  static void start() {
    var runtime = Runtime.getRuntime();
    var keeper =
        new HeapKeeper(
            () -> runtime.totalMemory() - runtime.freeMemory(), System::gc, Timekeeper.system());
    Thread.ofPlatform().daemon().name("heap-keeper").start(Interruptible.of(keeper::watch));
  }

  /**
   * The allowed growth is a share of the live heap, so that a large heap is not collected more
   * often. What was live may have been a spike, so a collection is also due after a time.
   */
  void collectIfDue() {
    if (used.getAsLong() > live + Math.max(LEAST_SLACK, live / 4)
        || time.elapsed().compareTo(due) >= 0) {
      collect.run();
      live = used.getAsLong();
      due = time.elapsed().plus(LONGEST_GAP);
    }
  }

  private void watch() throws InterruptedException {
    var cleared = new ReferenceQueue<Object>();
    while (true) {
      // Any collection clears this reference and wakes the thread.
      var canary = new WeakReference<>(new Object(), cleared);
      try {
        cleared.remove(Math.max(1, due.minus(time.elapsed()).toMillis()));
      } finally {
        Reference.reachabilityFence(canary);
      }
      collectIfDue();
    }
  }
}
