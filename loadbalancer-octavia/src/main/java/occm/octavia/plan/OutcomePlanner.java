package occm.octavia.plan;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.safety.Mode;
import occm.octavia.model.Capabilities;
import occm.octavia.model.Outcome;
import occm.octavia.model.Outcome.Health;
import occm.octavia.model.Phrases;
import occm.octavia.model.step.CertificateAction;
import occm.octavia.model.step.DeleteVipPort;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.pool.TrafficValidator;
import occm.openstack.octavia.Listener;

/** Decides a plan's outcome once no step is left to run. */
public final class OutcomePlanner {
  private static final Duration LONGEST_WARM_UP = Duration.ofMinutes(1);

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
    var warmUp = timeToFirstProbes(plan);
    if (!plan.addresses().isEmpty() && warmUp.isPositive()) {
      return Optional.of(
          new Outcome.Progressing(
              "Waiting for the monitor to find the Nodes without a pod.", warmUp));
    }
    if (!plan.addresses().isEmpty()) {
      var claim = plan.target().orElseThrow();
      var traffic = new TrafficValidator(plan.input(), claim).problems();
      var shortfalls = Stream.concat(traffic.stream(), plan.unapplied().stream()).toList();
      var address = plan.annotations().getOrDefault(StateAnnotation.ADDRESS, "");
      return Optional.of(
          new Outcome.Settled(
              plan.addresses(),
              claim.id(),
              address,
              health(claim, plan.input()),
              shortfalls,
              changed));
    }
    if (plan.waits().outcome().isPresent() && plan.errors().isEmpty()) {
      return Optional.of(plan.waits().outcome().get());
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
        && plan.closedPaths().isEmpty()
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
              step.renewsCertificates()
                  || step.changes().stream()
                      .allMatch(one -> one.isResent() || one.field().matches("tags|name"));
          case OctaviaAction.MemberWrite _,
              FloatingIpAction.Retag _,
              CertificateAction _,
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
  private static Health health(Claim claim, PlanInput input) {
    // ovn leaves the last verdict of a monitor that has gone.
    if (input.can(Capabilities.Feature.PROBES_BY_PORT)
        && claim.pools().allMatch(pool -> pool.monitor().isEmpty())) {
      return Health.HEALTHY;
    }
    var statuses =
        claim.otherUsers().isEmpty()
            ? List.of(claim.loadBalancer().operatingStatus())
            : claim.listeners().stream().map(Listener::operatingStatus).toList();
    if (statuses.contains("ERROR")) {
      return Health.POOL_DOWN;
    }
    // Under the Local policy, a Node without a pod fails its probes by design.
    boolean expected = input.members().localTraffic();
    return statuses.contains("DEGRADED") && !expected ? Health.SOME_MEMBERS_DOWN : Health.HEALTHY;
  }

  /** A new monitor takes every member for healthy, and under the Local policy most may not be. */
  private static Duration timeToFirstProbes(Plan plan) {
    var input = plan.input();
    return input
        .history()
        .probingFor()
        .filter(_ -> input.members().localTraffic())
        .map(timeToProbe(input)::minus)
        .orElse(Duration.ZERO);
  }

  /** How long new monitors take to find the members that fail. */
  static Duration timeToProbe(PlanInput input) {
    var longest =
        input.listeners().stream()
            .flatMap(one -> one.pool().monitor().stream())
            .map(one -> one.timing().timeToFail())
            .max(Comparator.naturalOrder());
    return Collections.min(List.of(longest.orElse(Duration.ZERO), LONGEST_WARM_UP));
  }
}
