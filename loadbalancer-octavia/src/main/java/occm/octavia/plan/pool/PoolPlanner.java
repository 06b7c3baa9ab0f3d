package occm.octavia.plan.pool;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Capabilities;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.Action.Impact;
import occm.octavia.model.step.FieldChange;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.Names;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.TagEditor;
import occm.octavia.plan.placement.Placement;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Octavia.Kind;
import occm.openstack.octavia.Pool;

/** Plans a listener's pool and monitor. {@code previous} are a replaced pool's members. */
public record PoolPlanner(PlanInput input, Placement placement, Draft draft, Ref loadBalancer) {
  /** The parent is the pool's listener, or the load balancer if there is no listener yet. */
  public void create(Ref parent, ListenerSpec spec, List<Member> previous) {
    var fields = new PoolFields(input);
    var label = "%s pool of %s".formatted(spec.poolProtocol(), spec.key());
    var pool =
        draft.add(
            new OctaviaAction.Create(
                loadBalancer, parent, Kind.POOL, label, fields.pool(spec).body()));
    members()
        .plan(pool, spec, fields.monitorPort(spec.pool()), List.of(), previous, false)
        .forEach(draft::add);
    createMonitor(pool, spec).ifPresent(draft::add);
  }

  public void update(Claim claim, ListenerSpec spec, ObservedPool existing, List<Member> previous) {
    var fields = new PoolFields(input);
    var pool = existing.pool();
    var label = "of " + spec.key();
    var changes = fields.changes(pool, spec, mayHaveAffinityTimeout(claim, spec, pool));
    if (pool.isInError()) {
      // Octavia refuses every write to the members and the monitor until the pool is ACTIVE.
      repair(claim, spec, pool, changes);
      return;
    }
    var wanted = spec.pool().monitor();
    int monitorPort = fields.monitorPort(spec.pool());
    var kept =
        existing
            .monitor()
            .filter(found -> wanted.map(fields::monitorType).equals(Optional.of(found.type())))

            // While a pool has a monitor, HAProxy restores each server's saved state, and so goes
            // on in plain text and probing the old port.
            .filter(_ -> pool.tlsEnabled() || !spec.handling().backendTls())
            .filter(
                _ -> existing.members().stream().allMatch(one -> one.monitorPort() == monitorPort));
    var names = upstreamMonitorNames(claim, spec);
    var monitorChanges =
        kept.map(found -> fields.monitor(wanted.orElseThrow(), names).changes(found));
    int earlier = draft.steps.size();
    if (pool.isBeingCreated()) {
      boolean monitorDiffers =
          kept.isEmpty()
              ? wanted.isPresent() || existing.monitor().isPresent()
              : kept.get().isInError() || !monitorChanges.orElseThrow().isEmpty();
      if (monitorDiffers || members().differ(spec, monitorPort, existing)) {
        activate(spec, pool);
      }
    }
    // Delete a monitor of the wrong type before its port changes, or every member would fail.
    var dropped = existing.monitor().filter(_ -> kept.isEmpty()).map(Monitor::id);
    var unmonitored =
        draft.stepsOf(
            () ->
                dropped.ifPresent(id -> draft.delete(claim, Kind.MONITOR, id, label, Impact.NONE)));
    boolean leads = draft.steps.size() == earlier;
    var moved =
        draft.stepsOf(() -> planMembers(claim, spec, monitorPort, existing, previous, leads));
    boolean startsTls = spec.handling().backendTls() && !pool.tlsEnabled();
    var first = startsTls ? unmonitored : List.<Step>of();
    var updated =
        draft.stepsOf(() -> draft.update(claim, Kind.POOL, pool.id(), label, changes, first));
    if (kept.isEmpty()) {
      // A probe that no group admits yet, or to the old port, would take every member down.
      var before = new ArrayList<>(startsTls ? updated : List.<Step>of());
      before.addAll(
          draft.steps.stream()
              .filter(step -> step.is(SecurityGroupAction.AddRules.class))
              .toList());
      before.addAll(moved);
      createMonitor(new Ref.Existing(pool.id()), spec)
          .ifPresent(create -> draft.addAfter(before, create));
    } else if (kept.get().isInError()) {
      var resent = new ArrayList<>(monitorChanges.orElseThrow());
      resent.add(FieldChange.resent("admin_state_up", kept.get().adminStateUp()));
      new RepairPlanner(input, draft, claim).resend(Kind.MONITOR, kept.get().id(), label, resent);
    } else {
      draft.update(claim, Kind.MONITOR, kept.get().id(), label, monitorChanges.orElseThrow());
    }
  }

  /** Updates only the members, and repairs any listener or pool that blocks the update. */
  public void followNodes(Claim claim) {
    var repairs = new RepairPlanner(input, draft, claim);
    claim.listeners().stream()
        .filter(listener -> listener.isInError())
        .forEach(listener -> repairs.resend(listener, List.of()));
    for (var spec : input.listeners()) {
      claim
          .listenerOn(spec.key())
          .filter(listener -> !listener.isInError())
          .flatMap(claim::poolOf)
          .filter(pool -> !pool.isShared())
          .ifPresent(pool -> followNodes(claim, spec, pool));
    }
  }

  /** Keeps the monitor port, since the invalid setting may be the one that chooses the probe. */
  public void followNodes(Claim claim, ListenerSpec spec, ObservedPool existing) {
    var members = existing.members();
    int monitorPort =
        members.isEmpty()
            ? new PoolFields(input).monitorPort(spec.pool())
            : members.getFirst().monitorPort();
    if (existing.pool().isInError()) {
      repair(claim, spec, existing.pool(), List.of());
      return;
    }
    if (existing.pool().isBeingCreated() && members().differ(spec, monitorPort, existing)) {
      activate(spec, existing.pool());
    }
    planMembers(claim, spec, monitorPort, existing, List.of(), !existing.pool().isBeingCreated());
  }

  MemberPlanner members() {
    return new MemberPlanner(input, placement, loadBalancer);
  }

  /** Member steps may be reordered only if they come {@code first} among the pool's steps. */
  private void planMembers(
      Claim claim,
      ListenerSpec spec,
      int monitorPort,
      ObservedPool existing,
      List<Member> previous,
      boolean first) {
    var label = "members of " + spec.key();
    boolean repair =
        existing.members().stream().anyMatch(member -> member.isInError())
            && new RepairPlanner(input, draft, claim).isDue(label);
    var pool = new Ref.Existing(existing.pool().id());
    var actions = members().plan(pool, spec, monitorPort, existing.members(), previous, repair);
    var steps = draft.repair(repair ? label : "", () -> actions.forEach(draft::add));
    var turns = input.history().turns();
    if (turns.membersKeepChanging()
        && first
        && !repair
        && !steps.isEmpty()
        && existing.members().stream().allMatch(member -> member.monitorPort() == monitorPort)
        && (turns.poolsWritten().contains(existing.pool().id())
            || members().keepsAny(spec, existing))) {
      draft.routine(steps);
    }
  }

  private void repair(Claim claim, ListenerSpec spec, Pool pool, List<FieldChange> changes) {
    var fields = new ArrayList<>(changes.stream().filter(change -> !change.isResent()).toList());
    fields.add(FieldChange.resent("admin_state_up", pool.adminStateUp()));
    new RepairPlanner(input, draft, claim).resend(Kind.POOL, pool.id(), "of " + spec.key(), fields);
  }

  /**
   * Octavia 11 leaves new pools in PENDING_CREATE, and refuses writes to their members and monitors
   * until the pool is updated.
   */
  private void activate(ListenerSpec spec, Pool pool) {
    var fields = List.of(FieldChange.resent("admin_state_up", pool.adminStateUp()));
    draft.add(
        new OctaviaAction.Update(
            loadBalancer, new Ref.Existing(pool.id()), Kind.POOL, "of " + spec.key(), fields));
  }

  /**
   * On ovn, deleting a pool ends the affinity of the other pools. So their timeouts are removed
   * before the deletion, and restored afterwards.
   */
  private boolean mayHaveAffinityTimeout(Claim claim, ListenerSpec spec, Pool pool) {
    if (!spec.pool().sticky() || !new PoolFields(input).takesAffinityTimeout(spec)) {
      return false;
    }
    var wanted = input.listeners().stream().map(ListenerSpec::key).toList();
    var keys = claim.listeners().stream().map(ListenerKey::of);
    if (!claim.strayPools().isEmpty() || !keys.allMatch(wanted::contains)) {
      return false;
    }
    // An inherited pool gets no write that the user has not asked for.
    var tags = claim.listeners().stream().flatMap(listener -> listener.tags().stream()).toList();
    boolean may =
        !PoolFields.isSticky(pool)
            || PoolFields.hasAffinityTimeout(pool)
            || new TagEditor(input).wantsOwnershipTags(tags, claim);
    if (!may) {
      draft.unapplied(affinityWithoutTimeout(input.capabilities(), claim));
    }
    return may;
  }

  /** Upstream names some monitors after the load balancer rather than the Service. */
  private Set<String> upstreamMonitorNames(Claim claim, ListenerSpec spec) {
    var name = claim.loadBalancer().name();
    boolean differs = !claim.isHost() || name.equals(input.names().inTreeLoadBalancer());
    return differs ? Set.of(Names.child("monitor", spec.index(), name)) : Set.of();
  }

  private Optional<Action> createMonitor(Ref pool, ListenerSpec spec) {
    var body =
        spec.pool().monitor().map(one -> new PoolFields(input).monitor(one, Set.of()).body());
    return body.map(
        fields ->
            new OctaviaAction.Create(
                loadBalancer,
                pool,
                Kind.MONITOR,
                fields.get("type") + " monitor of " + spec.key(),
                fields));
  }

  private static Problem affinityWithoutTimeout(Capabilities capabilities, Claim claim) {
    return new Problem(
        Reason.LOAD_BALANCER_AFFINITY_IGNORED,
        capabilities
            + " applies session affinity only with a timeout, and an earlier controller made these pools without one. They were left.",
        "To update them, annotate the Service with loadbalancer.openstack.org/adopt: "
            + claim.id()
            + ".");
  }
}
