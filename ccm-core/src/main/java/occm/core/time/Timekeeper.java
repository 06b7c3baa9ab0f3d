package occm.core.time;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** The clock and the sleep that all code uses, so that tests can replace them. */
public interface Timekeeper extends InstantSource {
  /** Time since an arbitrary start. Unlike {@link #instant()}, it never jumps. */
  Duration elapsed();

  void sleep(Duration pause) throws InterruptedException;

  static Timekeeper system() {
    return new Timekeeper() {
      @Override
      public Instant instant() {
        return Instant.now();
      }

      @Override
      public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime());
      }

      @Override
      public void sleep(Duration pause) throws InterruptedException {
        Thread.sleep(pause);
      }
    };
  }
}
