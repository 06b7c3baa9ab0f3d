package occm.core.leader;

import java.time.Duration;

/**
 * The periods of an election.
 *
 * @param duration how long a standby waits for an unchanged Lease
 * @param renewDeadline how long a leader acts on one renewal
 * @param retryPeriod how often a leader renews; a standby looks twice as often
 */
public record LeaseTiming(Duration duration, Duration renewDeadline, Duration retryPeriod) {
  /** Leaves room for a second try within the deadline. */
  public Duration requestTimeout() {
    return Duration.ofMillis(Math.clamp(renewDeadline.toMillis() / 2, 1000, 60_000));
  }

  /** A Lease holds whole seconds, and rounding down could put its end before the deadline. */
  Duration publishedDuration() {
    return Duration.ofSeconds(Math.ceilDiv(duration.toMillis(), 1000));
  }
}
