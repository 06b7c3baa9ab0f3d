package occm.octavia.inspect;

import java.util.List;
import java.util.Optional;
import occm.core.model.Service;
import occm.core.safety.Mode;
import occm.octavia.model.step.Step;
import occm.octavia.plan.DriftPolicy;
import occm.octavia.plan.Plan;
import occm.octavia.reconcile.PlanLoader;
import occm.octavia.service.ServiceRequests;

/**
 * What a controller that started now would do for one Service.
 *
 * @param held the steps of the plan that the mode forbids
 */
public record DryRun(Service service, Plan plan, List<Step> held) {
  public static DryRun of(Service service, ServiceRequests requests, PlanLoader loader, Mode mode) {
    var plan = loader.plan(requests.of(service, mode));
    return new DryRun(service, plan, DriftPolicy.AT_START.judge(plan).held());
  }

  /** For the load balancer that the Service leaves in a move to another region. */
  public static DryRun ofRemoval(
      Service service, ServiceRequests requests, PlanLoader loader, Mode mode) {
    var plan = loader.plan(requests.toRemove(service, mode));
    return new DryRun(service, plan, DriftPolicy.AT_START.judge(plan).held());
  }

  /** The address or host name that the status lacks. */
  public Optional<String> unpublished() {
    var shown = service.ingress().stream().map(entry -> entry.ip() + entry.hostname()).toList();
    return plan.addresses().stream()
        .map(address -> address.ip() + address.hostname())
        .filter(wanted -> !shown.contains(wanted))
        .findFirst();
  }

  /** Whether the finalizer is removed once the steps are done. */
  public boolean releases() {
    return plan.request().deleting() && plan.errors().isEmpty() && held.isEmpty();
  }
}
