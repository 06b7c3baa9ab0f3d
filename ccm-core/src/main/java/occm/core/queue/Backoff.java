package occm.core.queue;

import java.time.Duration;
import java.util.random.RandomGenerator;

/** A delay that doubles with each failure, from {@code first} up to {@code longest}. */
public record Backoff(Duration first, Duration longest) {
  public Duration after(int failures) {
    var delay = first.multipliedBy(1L << Math.min(failures - 1, 24));
    return delay.compareTo(longest) < 0 ? delay : longest;
  }

  /** Between half the delay and all of it, so that callers who failed together retry apart. */
  public Duration jitteredAfter(int failures, RandomGenerator random) {
    long millis = after(failures).toMillis();
    return Duration.ofMillis(random.nextLong(millis / 2, millis));
  }
}
