package occm.e2e.benchmark;

import java.time.Duration;

/**
 * The size of one comparison.
 *
 * @param cutOff how long one phase may take
 */
record Workload(int nodes, int services, Duration idle, Duration cutOff) {
  static final Duration CALL = Duration.ofMillis(50);
  static final Duration BOOT = Duration.ofSeconds(30);
  static final Duration UPDATE = Duration.ofSeconds(1);

  private static final int BOOTS_AT_ONCE = 20;

  /** Each wave needs a call before its boot, and the last one a poll and a floating IP after it. */
  Duration leastTimeToCreate() {
    return BOOT.plus(CALL)
        .multipliedBy(Math.ceilDiv(services, BOOTS_AT_ONCE))
        .plus(CALL.multipliedBy(2));
  }
}
