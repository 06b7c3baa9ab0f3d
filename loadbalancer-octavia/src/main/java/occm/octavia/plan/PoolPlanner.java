package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.octavia.desired.ListenerSpec;
import occm.octavia.desired.MonitorSpec;
import occm.octavia.desired.PoolSpec;
import occm.octavia.naming.Names;
import occm.octavia.observed.ObservedPool;
import occm.octavia.ownership.Claim;
import occm.octavia.step.OctaviaStep;
import occm.octavia.step.Step;
import occm.octavia.step.Step.Impact;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Octavia.Kind;
import occm.openstack.octavia.Pool;

/** Plans the pool behind one listener, with its monitor. */
record PoolPlanner(PlanInput situation, Claim claim, MemberPlanner members) {
  private static final String STICKY = "SOURCE_IP";

  List<Step> plan(String listenerId, ListenerSpec listener, Optional<ObservedPool> existing) {
    var wanted = listener.pool();
    var label = "of " + listener.socket();
    var steps = new ArrayList<Step>();
    if (existing.filter(found -> found.pool().protocol().equals(wanted.protocol())).isEmpty()) {
      existing.ifPresent(
          found ->
              steps.add(
                  new OctaviaStep.Delete(
                      claim.id(), Kind.POOL, found.pool().id(), label, Impact.INTERRUPTS_TRAFFIC)));
      steps.addAll(build(claim.id(), listenerId, listener, members));
      return steps;
    }
    var pool = existing.get().pool();
    var monitor = existing.get().monitor();
    // A monitor of the wrong type goes before the port that it probes changes, or all would fail.
    var kept =
        monitor.filter(
            found ->
                wanted
                    .monitor()
                    .filter(desired -> desired.type().equals(found.type()))
                    .isPresent());
    if (kept.isEmpty()) {
      monitor.ifPresent(
          found ->
              steps.add(
                  new OctaviaStep.Delete(
                      claim.id(), Kind.MONITOR, found.id(), label, Impact.NONE)));
    }
    steps.addAll(
        members.plan(
            pool.id(),
            listener.socket(),
            wanted.nodePort(),
            wanted.monitorPort(),
            existing.get().members()));
    changes(pool, wanted).asUpdate(claim.id(), Kind.POOL, pool.id(), label).ifPresent(steps::add);
    wanted
        .monitor()
        .ifPresent(
            desired ->
                kept.ifPresentOrElse(
                    found ->
                        changes(found, desired, listener.index())
                            .asUpdate(claim.id(), Kind.MONITOR, found.id(), label)
                            .ifPresent(steps::add),
                    () ->
                        steps.add(
                            new OctaviaStep.CreateMonitor(
                                claim.id(), pool.id(), listener.socket(), desired))));
    return steps;
  }

  static List<Step> build(
      String loadBalancerId, String listenerId, ListenerSpec listener, MemberPlanner members) {
    var pool = listener.pool();
    var steps =
        new ArrayList<Step>(
            List.of(
                new OctaviaStep.CreatePool(loadBalancerId, listenerId, listener.socket(), pool)));
    steps.addAll(
        members.plan(
            Step.AWAITED, listener.socket(), pool.nodePort(), pool.monitorPort(), List.of()));
    pool.monitor()
        .ifPresent(
            monitor ->
                steps.add(
                    new OctaviaStep.CreateMonitor(
                        loadBalancerId, Step.AWAITED, listener.socket(), monitor)));
    return steps;
  }

  private Changes changes(Pool pool, PoolSpec wanted) {
    var changes = new Changes().of("lb_algorithm", pool.lbAlgorithm(), wanted.algorithm());
    // Persistence by cookie is an operator's own, unless the Service asks for affinity.
    var actual = pool.sessionPersistence().map(Pool.Persistence::type).orElse("");
    if (actual.equals(STICKY) != wanted.sticky()) {
      changes.of("session_persistence", actual, wanted.sticky() ? Map.of("type", STICKY) : null);
    }
    return changes
        .of("tags", pool.tags(), new TagEditor(situation).ofPool(pool))
        .renaming(pool.name(), situation.names());
  }

  private Changes changes(Monitor monitor, MonitorSpec wanted, int index) {
    var probing = wanted.probing();
    var changes =
        new Changes()
            .of("delay", monitor.delay(), probing.delay())
            .of("timeout", monitor.timeout(), probing.timeout())
            .of("max_retries", monitor.maxRetries(), probing.retries())
            .of("max_retries_down", monitor.maxRetriesDown(), probing.retriesDown());
    if (wanted.isHttp()) {
      changes
          .of("http_method", monitor.httpMethod(), MonitorSpec.METHOD)
          .of("url_path", monitor.urlPath(), MonitorSpec.PATH)
          .of("expected_codes", monitor.expectedCodes(), MonitorSpec.EXPECTED);
    }
    // Upstream names it now after the Service and now after the load balancer; either will do.
    var host = claim.loadBalancer().name();
    boolean namedAfterHost =
        monitor.name().equals(Names.child("monitor", index, host))
            && (!claim.isOwner() || host.equals(situation.names().inTreeLoadBalancer()));
    return namedAfterHost ? changes : changes.of("name", monitor.name(), wanted.name());
  }
}
