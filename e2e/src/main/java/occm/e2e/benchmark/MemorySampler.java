package occm.e2e.benchmark;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.LongAccumulator;

/** Finds the peak of anonymous memory, for which Linux keeps no high-water mark. */
final class MemorySampler {
  private static final Duration INTERVAL = Duration.ofMillis(100);

  private final LongAccumulator peak = new LongAccumulator(Math::max, 0);

  /** Samples the process until it ends. */
  void follow(ProcessStats process) {
    Thread.startVirtualThread(
        () -> {
          try {
            while (true) {
              peak.accumulate(process.anonymousKibibytes());
              Run.pause(INTERVAL);
            }
          } catch (UncheckedIOException | NoSuchElementException _) {
            // The process has ended.
          }
        });
  }

  long peakKibibytes() {
    return peak.get();
  }
}
