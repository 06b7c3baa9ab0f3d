package occm.octavia.plan;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.spec.Cluster;
import occm.octavia.model.step.FieldChange;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.OctaviaAction.DeleteLoadBalancer.Use;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.listener.ListenerPlanner;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.Octavia.Kind;

/**
 * Plans the load balancer that is built beside the {@code old} one, up to the move of the floating
 * IP. A guest tags the successor last, which tells the host that the guest can serve there.
 */
record SuccessorPlanner(Assessment next, SuccessorCheck check, Claim old, Draft draft) {
  private static final Duration CHILDREN_SETTLE = Duration.ofMinutes(1);
  private static final Duration OTHERS_RECHECK = Duration.ofSeconds(30);

  void create() {
    new CreationPlanner(input(), next.placement(), draft).createSuccessor();
    input()
        .history()
        .refusalOf(draft.steps)
        .ifPresent(
            refusal -> {
              draft.drop(step -> step.is(OctaviaAction.CreateLoadBalancer.class), _ -> false);
              draft.errors.add(refusal);
            });
  }

  void update(Claim successor) {
    var root = successor.loadBalancer();
    if (root.isPending()
        || (input().hasPendingChildren()
            && draft
                .timeLeft(input().history(), "children of " + root.id(), CHILDREN_SETTLE)
                .isPositive())) {
      draft.pending = Optional.of(root);
      return;
    }
    new ListenerPlanner(input(), next.placement(), draft, successor).plan();
    // Members that keep changing are never all written, so each pool's having had a turn must do.
    var written = input().history().turns().poolsWritten();
    if (!draft.isClear()
        || !draft.steps.stream()
            .flatMap(step -> WriteOrder.poolOf(step).stream())
            .allMatch(written::contains)
        || draft.pause(
            input().history(),
            "Waiting for the monitors of load balancer %s to probe.".formatted(root.id()),
            OutcomePlanner.timeToProbe(input()))) {
      return;
    }
    draft.errors.addAll(check.of(successor));
    next.placement().whyNotOpen(input()).ifPresent(draft.errors::add);
    if (draft.errors.isEmpty() && successor.isHost()) {
      moveOnceGuestsServe(successor);
    } else if (draft.errors.isEmpty()) {
      tellHost(successor);
    }
  }

  /**
   * Adds what later plans will do, for the reader of this one. Each waits for a write to Octavia,
   * so neither runs.
   */
  void foretell() {
    var write =
        draft.steps.stream()
            .filter(step -> step.is(OctaviaAction.class) && !draft.isRoutine(step))
            .toList();
    if (old.isHost()
        && !write.isEmpty()
        && draft.errors.isEmpty()
        && !Step.any(draft.steps, FloatingIpAction.Move.class)) {
      draft.addAfterAll(
          new FloatingIpAction.Move(new Ref.ResultOf(write.getFirst().id()), floatingIp()));
      draft.addAfterAll(new OctaviaAction.DeleteLoadBalancer(old.ref(), old.id(), true, Use.SPARE));
    }
  }

  private void moveOnceGuestsServe(Claim successor) {
    var missing =
        old.otherUsers().stream()
            .filter(user -> !successor.tags().contains(user))
            .flatMap(user -> input().request().peerWith(List.of(user)).stream())
            .toList();
    if (missing.isEmpty()) {
      draft.add(
          new FloatingIpAction.Move(
              new Ref.Existing(successor.loadBalancer().vipPortId()), floatingIp()));
      return;
    }
    var activity =
        "Waiting for the other Services of the group to serve on load balancer %s."
            .formatted(successor.id());
    draft.await(activity, OTHERS_RECHECK, missing.stream().map(Cluster.Peer::owner).toList());
    // A guest's condition may be older than the successor.
    if (!draft.timeLeft(input().history(), activity, OTHERS_RECHECK).isPositive()) {
      missing.forEach(guest -> heldUpBy(input(), guest).ifPresent(draft.errors::add));
    }
  }

  private void tellHost(Claim successor) {
    var tags = Tags.add(successor.tags(), List.of(input().names().loadBalancer()));
    if (tags.equals(successor.tags())) {
      awaitHost(input(), draft, old, true);
      // The host's condition may be older than the successor.
      if (!draft
          .timeLeft(input().history(), "the host of " + old.id(), OTHERS_RECHECK)
          .isPositive()) {
        input()
            .peers()
            .filter(peer -> old.tags().contains(Tags.of(peer.owner())))
            .forEach(host -> heldUpBy(input(), host).ifPresent(draft.errors::add));
      }
    } else {
      draft.update(
          successor,
          Kind.LOAD_BALANCER,
          successor.id(),
          successor.id(),
          List.of(new FieldChange("tags", successor.tags(), tags)));
    }
  }

  /** Present if this Service of the group fails. */
  static Optional<Problem> heldUpBy(PlanInput input, Cluster.Peer peer) {
    return peer.failure()
        .map(
            reason ->
                new Problem(
                    Reason.LOAD_BALANCER_SHARED,
                    "The old load balancer was kept, since %s fails with %s."
                        .formatted(input.describe(peer), reason),
                    "Correct or delete that Service, or remove recreate from the group's Services."));
  }

  static void awaitHost(PlanInput input, Draft draft, Claim old, boolean wake) {
    var host =
        input
            .peers()
            .map(Cluster.Peer::owner)
            .filter(owner -> wake && old.tags().contains(Tags.of(owner)));
    draft.await(
        "Waiting for the floating IP to move to the group's new load balancer.",
        OTHERS_RECHECK,
        host.toList());
  }

  private FloatingIp floatingIp() {
    return input().observed().floatingIpOn(old.loadBalancer()).orElseThrow();
  }

  private PlanInput input() {
    return next.input();
  }
}
