package occm.core.queue;

import java.time.Duration;

/** A delay that doubles with each failure, from {@code first} up to {@code longest}. */
public record Backoff(Duration first, Duration longest) {
  public Duration after(int failures) {
    var delay = first.multipliedBy(1L << Math.min(failures - 1, 24));
    return delay.compareTo(longest) < 0 ? delay : longest;
  }
}
