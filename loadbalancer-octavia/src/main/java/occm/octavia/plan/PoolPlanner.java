package occm.octavia.plan;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.octavia.model.Action.Impact;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.Names;
import occm.octavia.model.ObservedPool;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.Ref;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Octavia.Kind;

/** Plans the pool behind one listener, with its monitor. */
record PoolPlanner(PlanInput input, Placement placement, Draft draft, Ref loadBalancer) {
  void plan(Claim claim, Ref listener, ListenerSpec spec, Optional<ObservedPool> existing) {
    if (existing.isPresent()) {
      var pool = existing.get().pool();
      if (pool.protocol().equals(spec.pool().protocol())) {
        update(claim, spec, existing.get());
        return;
      }
      draft.delete(claim, Kind.POOL, pool.id(), "of " + spec.key(), Impact.INTERRUPTS_TRAFFIC);
    }
    create(listener, spec);
  }

  void create(Ref listener, ListenerSpec spec) {
    var label = "%s pool of %s".formatted(spec.pool().protocol(), spec.key());
    var body = new Fields(input).pool(spec.pool()).body();
    var pool = draft.add(new OctaviaAction.Create(loadBalancer, listener, Kind.POOL, label, body));
    planMembers(pool, spec, List.of());
    createMonitor(pool, spec);
  }

  private void update(Claim claim, ListenerSpec spec, ObservedPool existing) {
    var fields = new Fields(input);
    var pool = existing.pool();
    var label = "of " + spec.key();
    var wanted = spec.pool().monitor();
    var kept =
        existing
            .monitor()
            .filter(found -> wanted.map(fields::monitorType).equals(Optional.of(found.type())));
    // A monitor of the wrong type goes before the port that it probes changes, or every member
    // would fail it.
    if (kept.isEmpty()) {
      existing
          .monitor()
          .ifPresent(old -> draft.delete(claim, Kind.MONITOR, old.id(), label, Impact.NONE));
    }
    planMembers(new Ref.Existing(pool.id()), spec, existing.members());
    draft.update(claim, Kind.POOL, pool.id(), label, fields.pool(spec.pool()).changes(pool));
    if (kept.isEmpty()) {
      createMonitor(new Ref.Existing(pool.id()), spec);
    } else {
      var table = fields.monitor(wanted.orElseThrow(), upstreamMonitorNames(claim, spec));
      draft.update(claim, Kind.MONITOR, kept.get().id(), label, table.changes(kept.get()));
    }
  }

  /** Upstream names some monitors after the load balancer rather than the Service. */
  private Set<String> upstreamMonitorNames(Claim claim, ListenerSpec spec) {
    var name = claim.loadBalancer().name();
    boolean differs = !claim.isHost() || name.equals(input.names().inTreeLoadBalancer());
    return differs ? Set.of(Names.child("monitor", spec.index(), name)) : Set.of();
  }

  private void planMembers(Ref pool, ListenerSpec spec, List<Member> existing) {
    new MemberPlanner(input, placement, draft, loadBalancer)
        .plan(pool, spec, new Fields(input).monitorPort(spec.pool()), existing);
  }

  private void createMonitor(Ref pool, ListenerSpec spec) {
    var monitor = spec.pool().monitor();
    if (monitor.isPresent()) {
      var fields = new Fields(input);
      var label = "%s monitor of %s".formatted(fields.monitorType(monitor.get()), spec.key());
      var body = fields.monitor(monitor.get(), Set.of()).body();
      draft.add(new OctaviaAction.Create(loadBalancer, pool, Kind.MONITOR, label, body));
    }
  }
}
