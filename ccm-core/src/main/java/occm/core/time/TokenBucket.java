package occm.core.time;

import java.time.Duration;

/** A rate limit that allows a burst. A rate of zero or less is no limit. */
public final class TokenBucket {
  private final double perSecond;
  private final int burst;
  private final Timekeeper time;
  private double tokens;
  private Duration refilled;

  public TokenBucket(double perSecond, int burst, Timekeeper time) {
    this.perSecond = perSecond;
    this.burst = burst;
    this.time = time;
    this.tokens = burst;
    this.refilled = time.elapsed();
  }

  /** Takes a token, and tells how long to wait before using it. */
  public synchronized Duration reserve() {
    if (tryTake()) {
      return Duration.ZERO;
    }
    tokens--;
    return Duration.ofNanos(Math.round(-tokens / perSecond * 1e9));
  }

  /** Takes a token only if one is there now. */
  public synchronized boolean tryTake() {
    if (perSecond <= 0) {
      return true;
    }
    var now = time.elapsed();
    tokens = Math.min(burst, tokens + now.minus(refilled).toNanos() / 1e9 * perSecond);
    refilled = now;
    if (tokens < 1) {
      return false;
    }
    tokens--;
    return true;
  }
}
