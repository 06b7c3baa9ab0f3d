package occm.octavia.inspect;

import java.util.List;
import java.util.Optional;
import occm.core.model.Service;
import occm.octavia.model.PublishedAddress;
import occm.octavia.model.spec.Request;
import occm.octavia.model.step.Step;
import occm.octavia.plan.DriftPolicy;
import occm.octavia.plan.Plan;
import occm.octavia.reconcile.PlanLoader;

/**
 * What a controller that started now would do for one Service.
 *
 * @param held the steps of the plan that the mode forbids
 */
public record DryRun(Service service, Plan plan, List<Step> held) {
  public static DryRun of(Service service, Request request, PlanLoader loader) {
    var plan = loader.plan(request);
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

  /** The {@code ipMode} that the status is to have instead of its own. */
  public Optional<String> newIpMode() {
    return plan.addresses().stream()
        .filter(
            wanted ->
                service.ingress().stream()
                    .anyMatch(
                        shown ->
                            shown.ip().equals(wanted.ip())
                                && shown.ipMode().equals("Proxy")
                                    != wanted.ipMode().equals("Proxy")))
        .map(PublishedAddress::ipMode)
        .findFirst();
  }

  /** Whether the finalizer is removed once the steps are done. */
  public boolean releases() {
    return plan.request().deleting() && plan.errors().isEmpty() && held.isEmpty();
  }
}
