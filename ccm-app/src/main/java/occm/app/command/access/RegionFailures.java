package occm.app.command.access;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;

/**
 * Lets a command go on with the other regions when one cannot be read. A lone region's failure is
 * thrown, since nothing is left to report.
 */
public final class RegionFailures {
  private final Map<String, Problem> byRegion = new ConcurrentSkipListMap<>();

  /** Empty if the region fails now, or has before. */
  public <T> Optional<T> attempt(RegionConnection region, Supplier<T> read) {
    if (region.label().isEmpty()) {
      return Optional.of(read.get());
    }
    try {
      return byRegion.containsKey(region.name()) ? Optional.empty() : Optional.of(read.get());
    } catch (ProblemException failure) {
      var problem = failure.problem();
      byRegion.putIfAbsent(
          region.name(),
          new Problem(
              problem.reason(),
              "Region %s could not be read. %s".formatted(region.name(), problem.cause()),
              problem.fix()));
      return Optional.empty();
    }
  }

  public Map<String, Problem> byRegion() {
    return Collections.unmodifiableMap(byRegion);
  }
}
