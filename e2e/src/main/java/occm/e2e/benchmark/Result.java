package occm.e2e.benchmark;

import java.time.Duration;
import java.util.Map;

/**
 * What one contender did. The phases after one that was cut off are missing.
 *
 * @param startCpu from the start of the process until it held the Lease
 */
record Result(
    Contender contender, Map<Phase, Measure> phases, long peakKibibytes, Duration startCpu) {
  /** The calls include those that trail after the goal was reached; the time does not. */
  record Measure(Duration time, long calls, long writes, boolean cutOff) {}
}
