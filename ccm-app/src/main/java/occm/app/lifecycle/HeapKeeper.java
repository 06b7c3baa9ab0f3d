package occm.app.lifecycle;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.function.LongSupplier;
import occm.core.time.Interruptible;

/**
 * Asks for a full collection once the heap has outgrown what the last one left. By itself, the
 * serial collector of Java 25 fills the heap to its limit before it looks for old garbage.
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

  /** The slack grows with the heap, so that the collector's share of the CPU does not. */
  void afterYoungCollection() {
    if (used.getAsLong() > live + Math.max(LEAST_SLACK, live / 4)) {
      collect.run();
      live = used.getAsLong();
    }
  }

  private void watch() throws InterruptedException {
    var cleared = new ReferenceQueue<Object>();
    while (true) {
      // Any collection clears it, so this thread sleeps for as long as the process is idle.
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
