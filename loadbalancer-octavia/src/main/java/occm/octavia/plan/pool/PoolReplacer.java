package occm.octavia.plan.pool;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.step.Action.Impact;
import occm.octavia.model.step.FieldChange;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.Names;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.placement.MemberAddresses;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Octavia.Kind;
import occm.openstack.octavia.Pool;

/**
 * Replaces a pool with no gap in service: builds the new pool, switches the listener to it, and
 * then deletes the old pool.
 *
 * @param strays the owner's pools without a listener for which no use has been found yet
 */
public record PoolReplacer(PoolPlanner pools, Claim claim, List<ObservedPool> strays) {
  /** Whether updates cannot make this pool match the spec, or would take too long. */
  public boolean isNeeded(ListenerSpec spec, ObservedPool existing) {
    var repair = pools.input().history().repairOf(repairLabel(spec));
    return !suits(spec, existing.pool())
        || hasStranded(existing)
        || (existing.pool().isInError()
            && repair.attempts() > 0
            && (repair.due() || hasStray(spec)))
        || pools.members().wouldTakeTooManyCalls(spec, existing.members());
  }

  public void replace(ListenerSpec spec, Listener listener, ObservedPool old) {
    var draft = pools.draft();
    var stray = takeStray(spec);
    var before = new ArrayList<>(draft.stepsOf(() -> prepare(spec, Optional.of(old), stray)));
    if (!old.pool().isInError() && stray.filter(PoolReplacer::hasChildInError).isPresent()) {
      return;
    }
    var successor = stray.map(found -> found.pool().id()).orElse("the new pool");
    var change = List.of(new FieldChange("default_pool_id", old.pool().id(), successor));
    var target = new Ref.Existing(listener.id());
    var label = ListenerKey.labelOf(listener);
    var update = new OctaviaAction.Update(claim.ref(), target, Kind.LISTENER, label, change);
    before.addAll(
        draft.repair(
            old.pool().isInError() ? repairLabel(spec) : "", () -> draft.addAfter(before, update)));
    deleteOld(spec, old, before);
  }

  /** Creates the new pool, or finishes the {@code begun} pool, while {@code old} still serves. */
  public void prepare(ListenerSpec spec, Optional<ObservedPool> old, Optional<ObservedPool> begun) {
    var previous = old.map(ObservedPool::members).orElse(List.of());
    if (old.isPresent() && !old.get().isShared()) {
      var pool = old.get().pool();
      // Once the pool has no listener, only its name shows who owns it.
      if (!Names.isChild(pool.name(), "pool", claim.ownNames())) {
        var name = new FieldChange("name", pool.name(), spec.pool().name());
        var changes = new PoolFields(pools.input()).withState(pool, name);
        pools.draft().update(claim, Kind.POOL, pool.id(), "of " + spec.key(), changes);
      }
      if (!old.equals(begun)
          && !pool.isInError()
          && !pools.members().wouldTakeTooManyCalls(spec, previous)) {
        pools.followNodes(claim, spec, old.get());
      }
    }
    if (begun.isPresent()) {
      pools.update(claim, spec, begun.get(), previous);
    } else {
      pools.create(claim.ref(), spec, previous);
    }
  }

  /** Such a pool is repaired before it replaces a pool that serves. */
  public static boolean hasChildInError(ObservedPool pool) {
    return pool.members().stream().anyMatch(member -> member.isInError())
        || pool.monitor().filter(monitor -> monitor.isInError()).isPresent();
  }

  public void deleteOld(ListenerSpec spec, ObservedPool old, List<Step> after) {
    delete(old, "of " + spec.key(), after);
  }

  public void deleteStrays(List<Step> after) {
    strays.forEach(stray -> delete(stray, stray.pool().name(), after));
  }

  /** The pool for a replacement listener: the old listener's pool if it fits, else a stray. */
  public Optional<ObservedPool> takeFor(ListenerSpec spec, Listener old) {
    return claim
        .poolOf(old)
        .filter(found -> !found.isShared() && suits(spec, found.pool()))
        .or(() -> takeStray(spec));
  }

  public Optional<ObservedPool> takeStray(ListenerSpec spec) {
    var found = strays.stream().filter(stray -> fits(spec, stray)).findFirst();
    found.ifPresent(strays::remove);
    return found;
  }

  private boolean hasStray(ListenerSpec spec) {
    return strays.stream().anyMatch(stray -> fits(spec, stray));
  }

  /** Members on another node port would send this port's traffic to another port's pods. */
  private boolean fits(ListenerSpec spec, ObservedPool stray) {
    return suits(spec, stray.pool())
        && !stray.pool().isInError()
        && !hasStranded(stray)
        && (!stray.members().isEmpty() || stray.pool().name().equals(spec.pool().name()))
        && stray.members().stream()
            .allMatch(member -> spec.pool().memberPorts().contains(member.protocolPort()));
  }

  private static String repairLabel(ListenerSpec spec) {
    return RepairPlanner.label(Kind.POOL, "of " + spec.key());
  }

  private static boolean suits(ListenerSpec spec, Pool pool) {
    return pool.protocol().equals(spec.poolProtocol());
  }

  private void delete(ObservedPool unused, String label, List<Step> after) {
    var pool = new Ref.Existing(unused.pool().id());
    pools
        .draft()
        .addAfter(
            after, new OctaviaAction.Delete(claim.ref(), pool, Kind.POOL, label, Impact.NONE));
  }

  /** Octavia cannot change a member's subnet. */
  private boolean hasStranded(ObservedPool pool) {
    return pool.members().stream().anyMatch(MemberAddresses.strandedIn(pools.input()));
  }
}
