package occm.octavia.reconcile;

import java.util.List;
import java.util.Optional;
import occm.core.model.Ingress;
import occm.core.model.Service;
import occm.core.safety.Mode;
import occm.octavia.assess.Assessment;
import occm.octavia.assess.Assessor;
import occm.octavia.observed.CloudReads;
import occm.octavia.plan.Plan;
import occm.octavia.step.Step;

/**
 * What a controller that started now would do for one Service.
 *
 * @param held the steps of the plan that the mode forbids
 */
public record DryRun(Assessment assessment, List<Step> held) {
  public static DryRun of(Service service, Assessor assessor, CloudReads reads, Mode mode) {
    var subject = assessor.subject(service);
    var assessment =
        service.wantsLoadBalancer()
            ? assessor.toEnsure(subject, reads, false)
            : assessor.toRemove(subject, reads);
    return new DryRun(
        assessment, new DriftPolicy().judge(assessment, Inputs.of(subject, mode)).held());
  }

  public Plan plan() {
    return assessment.plan();
  }

  public Service service() {
    return assessment.subject().service();
  }

  /** The address or host name that the status lacks. */
  public Optional<String> unpublished() {
    return plan()
        .ingress()
        .map(DryRun::text)
        .filter(wanted -> service().ingress().stream().map(DryRun::text).noneMatch(wanted::equals));
  }

  /** Whether the Service is let go once the steps are done. */
  public boolean releases() {
    return !service().wantsLoadBalancer() && plan().errors().isEmpty() && held.isEmpty();
  }

  private static String text(Ingress entry) {
    return entry.ip() + entry.hostname();
  }
}
