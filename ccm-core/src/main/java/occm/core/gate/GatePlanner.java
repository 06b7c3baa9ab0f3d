package occm.core.gate;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import occm.core.model.Condition;
import occm.core.model.GatedPod;
import occm.core.model.Service;
import occm.core.problem.Reason;

/**
 * Decides a Pod's gate. An open gate stays open, since shutting it would also end the Pod's traffic
 * from inside the cluster.
 */
final class GatePlanner {
  private GatePlanner() {}

  /**
   * Empty if nothing is to be written.
   *
   * @param services those whose load balancers have pods as members
   * @param reaches whether a Service's load balancer can send the Pod traffic
   */
  static Optional<Condition> plan(
      GatedPod pod, List<Service> services, Predicate<Service> reaches) {
    var selecting = services.stream().filter(pod::isSelectedBy).toList();
    var awaited =
        selecting.stream()
            .filter(reaches.negate())
            .min(comparing(service -> failureOf(service).isEmpty()));
    var wanted =
        awaited
            .map(GatePlanner::shutBy)
            .orElse(
                selecting.isEmpty()
                    ? new Condition(
                        "True", "NotSelected", "No Service with members: pods selects this Pod.")
                    : new Condition("True", "Member", "Its load balancers can send it traffic."));
    return Optional.of(wanted)
        .filter(_ -> pod.isShut() && !pod.deleting() && !pod.gate().equals(Optional.of(wanted)));
  }

  private static Condition shutBy(Service service) {
    var name = service.name().name();
    return failureOf(service)
        .map(
            why ->
                new Condition(
                    "False", why.reason(), "Service " + name + " is not Ready. " + why.message()))
        .orElse(
            new Condition(
                "False",
                "NotYetMember",
                "Waiting for the load balancer of Service %s, which gets the Pod once its containers are ready."
                    .formatted(name)));
  }

  /** A new Service's pools are empty only because its pods are not members yet. */
  private static Optional<Condition> failureOf(Service service) {
    return service
        .condition()
        .filter(
            one ->
                !one.status().equals("True")
                    && !List.of("Provisioning", Reason.NO_MEMBERS.toString())
                        .contains(one.reason()));
  }
}
