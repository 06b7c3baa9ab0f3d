package occm.app.command.plan;

import java.util.List;
import java.util.Optional;
import occm.app.command.access.RegionConnection;
import occm.core.problem.Problem;
import occm.octavia.inspect.DryRun;

/**
 * What a controller that started now would do for one Service, in whichever region.
 *
 * @param dryRun for the region that holds its load balancer; empty if none may be used
 */
public record ServicePreview(
    Optional<RegionConnection> region,
    Optional<DryRun> dryRun,
    List<PlannedStep> steps,
    List<Problem> errors,
    List<Problem> warnings) {
  static ServicePreview refused(Problem why) {
    return new ServicePreview(
        Optional.empty(), Optional.empty(), List.of(), List.of(why), List.of());
  }

  public String regionLabel() {
    return region.map(RegionConnection::label).orElse("");
  }
}
