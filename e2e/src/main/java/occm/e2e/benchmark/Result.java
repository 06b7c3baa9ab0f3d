package occm.e2e.benchmark;

import java.util.Map;
import java.util.Optional;

/**
 * What one contender did. The phases after one that it did not finish are missing.
 *
 * @param startCpu from the start of the process until it held the Lease
 */
record Result(
    Contender contender, Map<Phase, Measure> phases, Figure peakMebibytes, Figure startCpu) {
  /**
   * The calls include those that trail after the goal was reached; the time does not.
   *
   * @param closedPaths see {@link Stage#closedPaths}; empty if the phase was not finished
   */
  record Measure(Figure seconds, Figure calls, Figure writes, Optional<Figure> closedPaths) {}
}
