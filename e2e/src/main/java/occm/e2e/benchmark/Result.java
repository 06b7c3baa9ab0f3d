package occm.e2e.benchmark;

import java.util.Map;
import java.util.Optional;

/**
 * The measurements of one controller. The phases after one that it did not finish are missing.
 *
 * @param startCpu from the start of the process until it held the Lease
 */
record Result(
    MeasuredController measured,
    Map<Phase, Measure> phases,
    Figure peakMebibytes,
    Figure startCpu) {
  /**
   * One phase. Its time ends when its goal is reached, but later calls are still counted.
   *
   * @param closedPaths see {@link Environment#closedPaths}; empty if the phase was not finished
   */
  record Measure(Figure seconds, Figure calls, Figure writes, Optional<Figure> closedPaths) {}
}
