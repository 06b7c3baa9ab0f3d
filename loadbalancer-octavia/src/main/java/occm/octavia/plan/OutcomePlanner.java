package occm.octavia.plan;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.safety.Mode;
import occm.octavia.model.Outcome;
import occm.octavia.model.Outcome.Health;
import occm.octavia.model.Phrases;
import occm.octavia.model.spec.Request;
import occm.octavia.model.step.DeleteVipPort;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.pool.TrafficValidator;
import occm.openstack.octavia.Listener;

/** Decides a plan's outcome once no step is left to run. */
public final class OutcomePlanner {
  private OutcomePlanner() {}

  /** Empty while the load balancer is pending. The mode forbids the {@code held} steps. */
  public static Optional<Outcome> of(Plan plan, List<Step> held, boolean changed) {
    var request = plan.request();
    if (!held.isEmpty()) {
      var why = whyHeld(held, request.inputs().mode());
      boolean serves =
          !request.deleting() && request.status().isPublished() && plan.errors().isEmpty();
      var published = request.status().published().stream().limit(request.spec().vips().size());
      return Optional.of(
          serves
              ? new Outcome.Held(published.toList(), why, changed)
              : Outcome.Failed.of(plan.errors(), why));
    }
    if (!plan.addresses().isEmpty()) {
      var claim = plan.target().orElseThrow();
      var traffic = new TrafficValidator(plan.input(), claim).problems();
      var shortfalls = Stream.concat(traffic.stream(), plan.unapplied().stream()).toList();
      var address = plan.annotations().getOrDefault(StateAnnotation.ADDRESS, "");
      return Optional.of(
          new Outcome.Settled(
              plan.addresses(), claim.id(), address, health(claim, request), shortfalls, changed));
    }
    if (plan.awaitedHost().isPresent() && plan.errors().isEmpty()) {
      // A change of the host's address requeues the owner, but a change of tags does not.
      var host = plan.awaitedHost().get();
      return Optional.of(
          host.equals(request.owner())
              ? new Outcome.Progressing(
                  "Waiting a moment for the other Services of the group.", Duration.ofSeconds(1))
              : new Outcome.Progressing(
                  "Waiting for %s to get the group's address.".formatted(request.describe(host)),
                  Duration.ofSeconds(plan.target().filter(Claim::isGuest).isPresent() ? 120 : 5)));
    }
    if (plan.pending().isPresent()) {
      return Optional.empty();
    }
    return Optional.of(
        plan.errors().isEmpty() ? new Outcome.Deleted(changed) : new Outcome.Failed(plan.errors()));
  }

  /** Whether traffic flows as specified during these steps, so the owner may stay Ready. */
  public static boolean keepsServing(Plan plan) {
    var claim = plan.target().filter(found -> found.loadBalancer().isActive());
    return plan.steps().stream().allMatch(OutcomePlanner::leavesTraffic)
        && claim
            .map(found -> new TrafficValidator(plan.input(), found).problems())
            .orElse(List.of())
            .isEmpty();
  }

  private static boolean leavesTraffic(Step step) {
    return step.repairs().isEmpty()
        && switch (step.action()) {
          case OctaviaAction.SetMembers set -> !set.members().isEmpty();
          case OctaviaAction.Update _ ->
              step.changes().stream()
                  .allMatch(one -> one.isResent() || one.field().matches("tags|name"));
          case OctaviaAction.MemberWrite _,
              FloatingIpAction.Retag _,
              DeleteVipPort _,
              SecurityGroupAction.AddToPorts _,
              SecurityGroupAction.RemoveFromPorts _ ->
              true;
          case OctaviaAction _, FloatingIpAction _, SecurityGroupAction _ -> false;
        };
  }

  public static Problem whyHeld(List<Step> steps, Mode mode) {
    return mode == Mode.PAUSED
        ? new Problem(
            Reason.PAUSED,
            "The mode is paused, so this was not done: " + Phrases.of(steps) + ".",
            "Set the mode, in cloud.conf or on the Service, to repair.")
        : new Problem(
            Reason.DRIFT_DETECTED,
            "The cloud differs from the Service, and the mode is report. A repair would %s."
                .formatted(Phrases.of(steps)),
            "Set the mode to repair, or undo the change.");
  }

  /** On a shared load balancer only the owner's own listeners count. */
  private static Health health(Claim claim, Request request) {
    var statuses =
        claim.otherUsers().isEmpty()
            ? List.of(claim.loadBalancer().operatingStatus())
            : claim.listeners().stream().map(Listener::operatingStatus).toList();
    if (statuses.contains("ERROR")) {
      return Health.POOL_DOWN;
    }
    // Under the Local policy, a Node without a pod fails its probes by design.
    boolean expected = request.spec().members().localTraffic();
    return statuses.contains("DEGRADED") && !expected ? Health.SOME_MEMBERS_DOWN : Health.HEALTHY;
  }
}
