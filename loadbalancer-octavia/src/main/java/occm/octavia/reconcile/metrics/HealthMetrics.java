package occm.octavia.reconcile.metrics;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occm.octavia.model.Owner;
import occm.octavia.plan.Plan;

/** The series that show each owner's load balancer as it was last read. */
final class HealthMetrics {
  private final OwnerGauges status;
  private final OwnerGauges serving;
  private final OwnerGauges members;

  HealthMetrics(MeterRegistry meters) {
    status =
        new OwnerGauges(
            meters,
            "occm_load_balancer_operating_status",
            "Octavia's operating status of a Service's load balancer.");
    serving =
        new OwnerGauges(
            meters,
            "occm_service_port_serving",
            "1 if a Service's address leads to a member that is up on this port.");
    members =
        new OwnerGauges(
            meters, "occm_service_members", "The members behind a Service's port, by state.");
  }

  void observe(Plan plan) {
    var owner = plan.request().owner();
    status.set(
        owner,
        plan.target()
            .filter(_ -> !plan.request().deleting())
            .map(claim -> Map.of(Tags.of("status", claim.loadBalancer().operatingStatus()), 1))
            .orElse(Map.of()));
    PortHealth.of(plan).ifPresent(ports -> show(owner, ports));
  }

  private void show(Owner owner, List<PortHealth> ports) {
    var serves = new HashMap<Tags, Integer>();
    var counts = new HashMap<Tags, Integer>();
    for (var health : ports) {
      var port = Tags.of("port", health.port().toString());
      // With the UID, a new Service does not inherit the history of an earlier one of its name.
      serves.put(port.and("uid", owner.uid()), health.serves() ? 1 : 0);
      counts.put(port.and("state", "up"), health.up());
      counts.put(port.and("state", "down"), health.down());
      counts.put(port.and("state", "drained"), health.drained());
    }
    serving.set(owner, serves);
    members.set(owner, counts);
  }
}
