package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occm.octavia.model.Action.Impact;
import occm.octavia.model.ListenerKey;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.ObservedPool;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.PoolSpec;
import occm.octavia.model.Ref;
import occm.octavia.model.Tags;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Octavia.Kind;

/** Plans an owner's listeners on an existing load balancer, and through them its pools. */
record ListenerPlanner(PlanInput input, Placement placement, Draft draft, Claim claim) {
  /** A listener that stays, or one to create, with the pool that it has or takes over. */
  private record Match(
      ListenerSpec spec, Optional<Listener> listener, Optional<ObservedPool> pool) {}

  /** Narrows ranges first, then follows the Nodes, and frees a port before it takes it again. */
  void plan() {
    var unwanted = new ArrayList<>(claim.listeners());
    var strays = new ArrayList<>(claim.strayPools());
    var matches = new ArrayList<Match>();
    for (var spec : input.spec().listeners()) {
      match(spec, unwanted, strays).ifPresent(matches::add);
    }
    var pools = new PoolPlanner(input, placement, draft, claim.ref());
    for (var match : matches) {
      match
          .listener()
          .ifPresent(
              found -> pools.plan(claim, new Ref.Existing(found.id()), match.spec(), match.pool()));
    }
    for (var stray : strays) {
      draft.delete(claim, Kind.POOL, stray.pool().id(), stray.pool().name(), Impact.NONE);
    }
    unwanted.forEach(listener -> delete(draft, claim, listener));
    for (var match : matches) {
      if (match.listener().isEmpty()) {
        var listener =
            addCreation(
                pools, match.spec(), match.pool().map(stray -> stray.pool().id()).orElse(""));
        pools.plan(claim, listener, match.spec(), match.pool());
      }
    }
  }

  /** Creates a listener with its pool, members and monitor, one call each. */
  static void create(PoolPlanner pools, ListenerSpec spec) {
    pools.create(addCreation(pools, spec, ""), spec);
  }

  /** The pool goes first, with its members and monitor, since it would outlive the listener. */
  static void delete(Draft draft, Claim claim, Listener listener) {
    var pool = claim.observed().poolOf(listener).filter(found -> !found.isShared());
    if (pool.isPresent()) {
      draft.delete(
          claim,
          Kind.POOL,
          pool.get().pool().id(),
          "of " + ListenerKey.of(listener),
          Impact.INTERRUPTS_TRAFFIC);
    }
    draft.delete(claim, Kind.LISTENER, listener.id(), label(listener), Impact.INTERRUPTS_TRAFFIC);
  }

  private static Ref addCreation(PoolPlanner pools, ListenerSpec spec, String poolId) {
    var fields = new Fields(pools.input()).listener(spec).fixed("default_pool_id", poolId);
    var label = "listener %s %d".formatted(spec.protocol(), spec.port());
    var parent = pools.loadBalancer();
    return pools
        .draft()
        .add(new OctaviaAction.Create(parent, parent, Kind.LISTENER, label, fields.body()));
  }

  /**
   * Updates the listener if it exists, and takes what it uses out of the two lists. Empty if
   * nothing more may be done for it.
   */
  private Optional<Match> match(
      ListenerSpec asked, List<Listener> unwanted, List<ObservedPool> strays) {
    var inherited = asked.upstreamReading().filter(reading -> isAsUpstreamLeftIt(asked, reading));
    var spec = inherited.orElse(asked);
    var existing = find(spec);
    if (existing.isEmpty()) {
      return matchMissing(spec, unwanted, strays);
    }
    var listener = existing.get();
    unwanted.remove(listener);
    inherited.ifPresent(_ -> draft.warnings.add(Problems.protocolLeft(listener, asked)));
    var tags = new TagEditor(input).ofListener(listener, claim, inherited.isEmpty());
    var changes = new Fields(input).listener(spec, _ -> tags).changes(listener);
    draft.update(claim, Kind.LISTENER, listener.id(), label(listener), changes);
    var pool = claim.observed().poolOf(listener);
    if (pool.filter(ObservedPool::isShared).isPresent()) {
      draft.errors.add(Problems.poolShared(listener));
      return Optional.empty();
    }
    return Optional.of(new Match(spec, existing, pool));
  }

  private Optional<Match> matchMissing(
      ListenerSpec spec, List<Listener> unwanted, List<ObservedPool> strays) {
    var blocked = new SpecValidator(input).whyNotOpen();
    if (blocked.isPresent()) {
      draft.errors.add(blocked.get());
      // The listener that holds the port must stay, since its successor cannot be created.
      unwanted.removeIf(listener -> ListenerKey.of(listener).equals(spec.key()));
      return Optional.empty();
    }
    // A pool outlives a listener that was deleted by hand. Reusing it restores traffic in one call.
    var reusable = strays.stream().filter(stray -> fits(stray, spec.pool())).findFirst();
    reusable.ifPresent(strays::remove);
    return Optional.of(new Match(spec, Optional.empty(), reusable));
  }

  private static boolean fits(ObservedPool stray, PoolSpec spec) {
    return stray.pool().protocol().equals(spec.protocol())
        && !stray.members().isEmpty()
        && stray.members().stream().allMatch(member -> member.protocolPort() == spec.memberPort());
  }

  /**
   * Whether upstream's controller gave the port other protocols than we would. Changing those would
   * cut traffic at a handover.
   */
  private boolean isAsUpstreamLeftIt(ListenerSpec asked, ListenerSpec reading) {
    var poolProtocol = reading.pool().protocol();
    return (!reading.protocol().equals(asked.protocol())
            || !poolProtocol.equals(asked.pool().protocol()))
        && input.spec().listeners().stream()
            .noneMatch(other -> !other.equals(asked) && other.key().equals(reading.key()))
        && find(reading)
            .filter(listener -> !Tags.hasOwnership(listener.tags()))
            .flatMap(claim.observed()::poolOf)
            .filter(pool -> pool.pool().protocol().equals(poolProtocol))
            .isPresent();
  }

  private Optional<Listener> find(ListenerSpec spec) {
    return claim.listeners().stream()
        .filter(
            found ->
                found.protocol().equals(spec.protocol()) && found.protocolPort() == spec.port())
        .findFirst();
  }

  private static String label(Listener listener) {
    return listener.protocol() + " " + listener.protocolPort();
  }
}
