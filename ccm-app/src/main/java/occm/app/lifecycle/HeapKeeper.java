package occm.app.lifecycle;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.function.LongSupplier;
import occm.core.time.Interruptible;

/**
 * Runs a full collection once the heap has grown well past its size after the last one. Without
 * this, the serial collector of Java 25 fills the heap to its limit before it collects the old
 * generation.
 */
final class HeapKeeper {
  private static final long LEAST_SLACK = 12 << 20;

  private final LongSupplier used;
  private final Runnable collect;
  private long live;

  HeapKeeper(LongSupplier used, Runnable collect) {
    this.used = used;
    this.collect = collect;
    this.live = used.getAsLong();
  }

  static void start() {
    var runtime = Runtime.getRuntime();
    var keeper = new HeapKeeper(() -> runtime.totalMemory() - runtime.freeMemory(), System::gc);
    Thread.ofPlatform().daemon().name("heap-keeper").start(Interruptible.of(keeper::watch));
  }

  /**
   * The allowed growth is a share of the live heap, so that a large heap is not collected more
   * often.
   */
  void afterYoungCollection() {
    if (used.getAsLong() > live + Math.max(LEAST_SLACK, live / 4)) {
      collect.run();
      live = used.getAsLong();
    }
  }

  private void watch() throws InterruptedException {
    var cleared = new ReferenceQueue<Object>();
    while (true) {
      // Any collection clears this reference and wakes the thread. An idle process collects
      // nothing, so the thread sleeps.
      var canary = new WeakReference<>(new Object(), cleared);
      try {
        cleared.remove();
      } finally {
        Reference.reachabilityFence(canary);
      }
      afterYoungCollection();
    }
  }
}
