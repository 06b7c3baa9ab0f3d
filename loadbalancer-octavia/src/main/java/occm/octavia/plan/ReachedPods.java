package occm.octavia.plan;

import static java.util.stream.Collectors.toCollection;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.octavia.model.Addresses;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.MemberState;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Step;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.MemberTarget;
import occm.octavia.plan.pool.TrafficValidator;

/** Decides which gated pods need not wait for an owner's load balancer any longer. */
public final class ReachedPods {
  private ReachedPods() {}

  /**
   * Their UIDs, or empty while Octavia is busy. A pod that is to be no member, as on a Node that is
   * not selected, has nothing to wait for.
   */
  public static Optional<Set<String>> of(Plan plan) {
    var input = plan.input();
    var reached = new HashSet<>(input.members().gatedPods());
    if (reached.isEmpty()
        || input.deleting()
        || !plan.errors().isEmpty()
        || !plan.closedPaths().isEmpty()
        || input.target().isEmpty()
        || !(input.status().isPublished() || !plan.addresses().isEmpty())) {
      return Optional.of(Set.of());
    }
    var target = input.target().get();
    // The floating IP may move to a successor before the pod would be added there.
    var successors =
        input
            .spares()
            .successor()
            .filter(
                one ->
                    !one.loadBalancer().isBeingCreated()
                        && !one.loadBalancer().isInError()
                        && !one.loadBalancer().isBeingDeleted());
    if (Stream.concat(Stream.of(target), successors.stream())
        .anyMatch(one -> one.loadBalancer().isPending())) {
      return Optional.empty();
    }
    boolean onlyRemovalsLeft = Step.any(plan.steps(), OctaviaAction.MemberWrite.class);
    for (var listener : input.listeners()) {
      var key = listener.key();
      var served = servedOn(input, target, key);
      successors
          .filter(one -> one.listenerOn(key).isPresent())
          .ifPresent(one -> served.retainAll(servedOn(input, one, key)));
      for (var pod : listener.pool().pods().orElse(List.of())) {
        if (input.memberFamilies(key).contains(Addresses.familyOf(pod.address()))) {
          boolean isServed = served.contains(MemberTarget.of(pod).anywhere());
          onlyRemovalsLeft &= isServed == (pod.state() == MemberState.SERVING);
          if (!isServed) {
            reached.remove(pod.gatedUid());
          }
        }
      }
    }
    // An open gate ends an old pod, whose drain must not queue behind the removal of an earlier
    // one.
    return onlyRemovalsLeft ? Optional.empty() : Optional.of(reached);
  }

  private static Set<MemberTarget> servedOn(PlanInput input, Claim claim, ListenerKey key) {
    boolean open = new TrafficValidator(input, claim).problemsOn(key).isEmpty();
    return claim.membersOn(key).stream()
        .filter(
            member ->
                open
                    && member.takesTraffic()
                    && member.isActive()
                    && !member.operatingStatus().equals("ERROR"))
        .map(MemberTarget::of)
        .collect(toCollection(HashSet::new));
  }
}
