package occm.app.lifecycle;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import occm.core.queue.Backoff;
import occm.core.time.Interruptible;
import occm.core.time.Timekeeper;

/**
 * Runs a full collection once the heap has grown well past its size after the last one, and at
 * growing intervals afterwards. The serial collectors have no option for either: they fill the heap
 * before they collect the old generation, and hand memory back only then.
 */
final class HeapKeeper {
  private static final long LEAST_SLACK = 4 << 20;
  private static final int PAUSE_PER_COLLECTION = 20;
  private static final Backoff GAPS = new Backoff(Duration.ofMinutes(1), Duration.ofHours(1));

  private final LongSupplier used;
  private final Runnable collect;
  private final LongConsumer onLive;
  private final Timekeeper time;
  private long live;
  private int quietCollections;
  private Duration busyUntil;
  private Duration due;

  HeapKeeper(LongSupplier used, Runnable collect, LongConsumer onLive, Timekeeper time) {
    this.time = time;
    this.due = time.elapsed().plus(GAPS.after(1));
    this.busyUntil = time.elapsed();
    this.used = used;
    this.collect = collect;
    this.onLive = onLive;
    this.live = used.getAsLong();
  }

  /** {@code onLive} is told the bytes that each collection leaves. */
  static void start(LongConsumer onLive) {
    var runtime = Runtime.getRuntime();
    var keeper =
        new HeapKeeper(
            () -> runtime.totalMemory() - runtime.freeMemory(),
            System::gc,
            onLive,
            Timekeeper.system());
    Thread.ofPlatform().daemon().name("heap-keeper").start(Interruptible.of(keeper::watch));
  }

  /**
   * The allowed growth is a share of the live heap, and a larger one while collecting would take
   * more than a twentieth of the time. What was live may have been a spike, so a collection is also
   * due after a time.
   */
  void collectIfDue() {
    var now = time.elapsed();
    long slack = now.compareTo(busyUntil) < 0 ? live / 4 * 3 : live / 4;
    boolean grown = used.getAsLong() > live + Math.max(LEAST_SLACK, slack);
    if (grown || now.compareTo(due) >= 0) {
      collect.run();
      busyUntil = now.plus(time.elapsed().minus(now).multipliedBy(PAUSE_PER_COLLECTION));
      live = used.getAsLong();
      quietCollections = grown ? 0 : quietCollections + 1;
      due = time.elapsed().plus(GAPS.after(quietCollections + 1));
      onLive.accept(live);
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
