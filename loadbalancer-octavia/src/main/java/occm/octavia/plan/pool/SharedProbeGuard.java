package occm.octavia.plan.pool;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.spec.Endpoint;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.Step;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.MemberTarget;
import occm.openstack.octavia.Octavia.Kind;
import occm.openstack.octavia.Pool;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a member's removal from stopping the other members at its address. ovn probes an address
 * through one entry, which the pools of a protocol share and which goes with any member there. Only
 * a new monitor writes the entries again. So the monitors at risk are deleted first, and made again
 * afterwards, each by its own Service.
 */
public record SharedProbeGuard(PlanInput input, Draft draft, Claim claim) {
  public void apply() {
    boolean goesWhole = writes().anyMatch(step -> step.is(OctaviaAction.DeleteLoadBalancer.class));
    if (!input.observed().probesByPort(claim.loadBalancer()) || goesWhole) {
      return;
    }
    var protocols = claim.observed().pools().stream().map(one -> one.pool().protocol()).distinct();
    protocols.toList().forEach(this::guard);
  }

  private void guard(String protocol) {
    var pools =
        claim.observed().pools().stream()
            .filter(one -> one.pool().protocol().equals(protocol))
            .toList();
    var removals = new ArrayList<Step>();
    var lost = new HashSet<String>();
    for (var step : writes().toList()) {
      for (var pool : pools) {
        var removed = removedBy(step, pool);
        removed.forEach(one -> lost.add(one.address()));
        removals.addAll(removed.isEmpty() ? List.of() : List.of(step));
      }
    }
    var atRisk = pools.stream().filter(pool -> keepsAny(pool, lost)).toList();
    boolean addsPool = writes().anyMatch(step -> step.creates(Kind.POOL));
    if (removals.isEmpty() || (atRisk.isEmpty() && !addsPool)) {
      return;
    }
    var monitored =
        atRisk.stream()
            .map(ObservedPool::pool)
            .filter(pool -> !pool.healthmonitorId().isEmpty() && !isDeleted(pool.healthmonitorId()))
            .toList();
    var stranger = monitored.stream().filter(pool -> !willBeRestored(pool)).findFirst();
    if (stranger.isPresent()) {
      draft.drop(removals::contains, _ -> false);
      draft.errors.add(wouldStop(stranger.get()));
      return;
    }
    var going =
        monitored.stream().<Ref>map(pool -> new Ref.Existing(pool.healthmonitorId())).toList();
    draft.steps.removeIf(
        step ->
            step.action() instanceof OctaviaAction.Update update
                && going.contains(update.target()));
    var creations = writes().filter(step -> step.creates(Kind.MONITOR)).toList();
    draft.steps.removeAll(creations);
    creations.forEach(
        step ->
            draft.addAfter(
                Stream.concat(
                        removals.stream(),
                        draft.steps.stream().filter(one -> step.after().contains(one.id())))
                    .toList(),
                step.action()));
    // The deletions that the planners added themselves must come first too.
    var early =
        writes().filter(step -> step.deletes(Kind.MONITOR) && step.after().isEmpty()).toList();
    draft.steps.removeAll(early);
    draft.addBefore(
        removals,
        Stream.concat(
                early.stream().map(Step::action), monitored.stream().map(this::deletionOfMonitor))
            .toList());
  }

  private Stream<Step> writes() {
    return List.copyOf(draft.steps).stream()
        .filter(
            step ->
                step.action() instanceof OctaviaAction.Write write
                    && write.loadBalancer().equals(claim.ref()));
  }

  private static Set<MemberTarget> removedBy(Step step, ObservedPool pool) {
    var write = (OctaviaAction.Write) step.action();
    if (!write.target().equals(new Ref.Existing(pool.pool().id()))) {
      return Set.of();
    }
    var all =
        pool.members().stream()
            .filter(one -> !one.isBeingDeleted())
            .map(MemberTarget::of)
            .collect(toCollection(HashSet::new));
    if (write instanceof OctaviaAction.SetMembers set
        && set.scope() == OctaviaAction.SetMembers.Scope.ALL) {
      all.removeAll(targetsIn(set));
      return all;
    }
    return write instanceof OctaviaAction.RemoveMember remove
        ? Set.of(MemberTarget.of(remove.member()))
        : write instanceof OctaviaAction.Delete ? all : Set.of();
  }

  /** Another Service's members are not read. It may have any address that is still a Node's. */
  private boolean keepsAny(ObservedPool pool, Set<String> addresses) {
    if (!isOwn(pool.pool())) {
      var has =
          pool.members().isEmpty()
              ? input.nodes().stream().flatMap(Endpoint::addresses)
              : pool.members().stream()
                  .map(one -> MemberTarget.of(one).address())
                  .filter(this::isOfANode);
      return has.anyMatch(addresses::contains);
    }
    var kept =
        pool.members().stream()
            .filter(one -> !one.isBeingDeleted())
            .map(MemberTarget::of)
            .collect(toCollection(HashSet::new));
    for (var step : writes().toList()) {
      kept.removeAll(removedBy(step, pool));
      if (step.action() instanceof OctaviaAction.MemberWrite write
          && write.target().equals(new Ref.Existing(pool.pool().id()))) {
        switch (write) {
          case OctaviaAction.SetMembers set -> kept.addAll(targetsIn(set));
          case OctaviaAction.AddMember add -> kept.add(targetIn(add.fields()));
          case OctaviaAction.UpdateMember _, OctaviaAction.RemoveMember _ -> {}
        }
      }
    }
    return kept.stream().anyMatch(one -> addresses.contains(one.address()));
  }

  private boolean isOfANode(String address) {
    return input.nodes().stream().flatMap(Endpoint::addresses).anyMatch(address::equals);
  }

  private boolean isOwn(Pool pool) {
    return Stream.concat(claim.pools(), claim.strayPools().stream())
        .anyMatch(own -> own.pool().equals(pool));
  }

  private boolean isDeleted(String monitorId) {
    return writes()
        .anyMatch(
            step ->
                step.deletes(Kind.MONITOR)
                    && ((OctaviaAction.Write) step.action())
                        .target()
                        .equals(new Ref.Existing(monitorId)));
  }

  private boolean willBeRestored(Pool pool) {
    return isOwn(pool) || input.ownership().restoresMonitorOf(pool, claim);
  }

  private Action deletionOfMonitor(Pool pool) {
    var label = "of " + portOf(pool) + ", to be made again once the members have gone";
    return new OctaviaAction.Delete(
        claim.ref(),
        new Ref.Existing(pool.healthmonitorId()),
        Kind.MONITOR,
        label,
        Action.Impact.NONE);
  }

  private String portOf(Pool pool) {
    return claim
        .observed()
        .listenerOf(pool)
        .map(one -> ListenerKey.of(one).toString())
        .orElse(pool.name());
  }

  private static Set<MemberTarget> targetsIn(OctaviaAction.SetMembers set) {
    return set.members().stream().map(SharedProbeGuard::targetIn).collect(toSet());
  }

  private static MemberTarget targetIn(Map<String, @Nullable Object> body) {
    return MemberTarget.at(
        String.valueOf(body.get("address")), (Integer) requireNonNull(body.get("protocol_port")));
  }

  private Problem wouldStop(Pool pool) {
    return new Problem(
        Reason.LOAD_BALANCER_WOULD_STOP_ANOTHER,
        "On ovn, removing this Service's members would stop those of %s, whose monitor this controller would not make again. So they were left."
            .formatted(portOf(pool)),
        "Delete that monitor in Octavia until the members have gone, or set the mode to repair.");
  }
}
