package occm.octavia.plan.path;

import static java.util.stream.Collectors.toSet;

import java.util.stream.IntStream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.MonitorSpec;
import occm.octavia.model.spec.PoolSpec;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.pool.PoolFields;

/**
 * Leaves out the monitors that would lose traffic, and finds another way to serve the Local policy.
 */
public record MonitorResolver(PlanInput input, Placement placement) {
  /** Adds to {@code findings} what the user must hear. */
  public PlanInput resolve(Draft findings) {
    var listeners =
        input.listeners().stream().map(one -> one.with(resolve(one, findings))).toList();
    return IntStream.range(0, listeners.size())
            .allMatch(i -> listeners.get(i).pool().equals(input.listeners().get(i).pool()))
        ? input
        : input.with(input.spec().withListeners(listeners));
  }

  private PoolSpec resolve(ListenerSpec listener, Draft findings) {
    var pool = listener.pool();
    var monitor = pool.monitor().orElse(null);
    if (monitor != null && pool.pods().isPresent() && input.can(Feature.PROBES_BY_PORT)) {
      if (monitor.origin() == MonitorSpec.Origin.ANNOTATION) {
        findings.errors.add(
            new Problem(
                Reason.UNSUPPORTED_SETTING,
                input.capabilities()
                    + " probes only Neutron ports, so a monitor would take every pod down.",
                "Remove enable-health-monitor and health-monitor-type. The pods' readiness decides which are members."));
      }
      return pool.withoutMonitor();
    }
    if (!input.members().localTraffic()) {
      return pool;
    }
    // A Node without a pod drops the packet, and to a UDP probe no answer means health.
    boolean blind =
        listener.key().protocol() != ListenerKey.IpProtocol.TCP
            && (monitor == null
                || (monitor.probe().isEmpty() && !new PoolFields(input).asksKubeProxy(monitor)));
    var unless =
        monitor != null && monitor.origin() == MonitorSpec.Origin.LOCAL
            ? pool.withoutMonitor()
            : pool;
    if ((blind || monitor == null) && input.settings().podMembers()) {
      return onNodesWithPods(unless);
    }
    if (monitor == null) {
      findings.warnings.add(
          unwatched(
              "there is no health monitor",
              "Set loadbalancer.openstack.org/enable-health-monitor: \"true\"."));
      return pool;
    }
    if (blind) {
      findings.unapplied(
          unwatched(
              input.capabilities() + " cannot probe for pods on " + listener.key(),
              "Set pod-members = true in cloud.conf, so that only Nodes with a pod are members, or use the policy Cluster. If every Node has a pod, set enable-health-monitor to \"false\"."));
      return unless;
    }
    return monitor.origin() == MonitorSpec.Origin.LOCAL && !mayProbe(listener, findings)
        ? unless
        : pool;
  }

  /** A pool that serves gets its first monitor only if the probes are sure to arrive. */
  private boolean mayProbe(ListenerSpec listener, Draft findings) {
    var serving =
        input
            .staying()
            .flatMap(claim -> claim.poolOn(listener.key()))
            .filter(one -> !one.members().isEmpty());
    if (serving
        .filter(one -> one.monitor().isPresent() || one.members().getFirst().monitorPort() != 0)
        .isPresent()) {
      return true;
    }
    return switch (new PathModel(input, placement).probes(listener)) {
      case Passage.Open _ -> true;
      case Passage.Closed(var why) -> {
        findings.unapplied(
            why.reworded(
                why.cause()
                    + " So there is no health monitor, and connections to a Node without a pod are lost.",
                why.fix()
                    + " If every Node has a pod, set enable-health-monitor to \"false\" instead."));
        yield false;
      }
      case Passage.Unknown _ -> {
        if (serving.isPresent()) {
          findings.warnings.add(
              unwatched(
                  "nothing shows that the Nodes would admit a monitor's probes",
                  "If they would, set loadbalancer.openstack.org/enable-health-monitor: \"true\"."));
        }
        yield serving.isEmpty();
      }
    };
  }

  /**
   * As kube-proxy does, this falls back on terminating pods. With no pod at all, the members stay.
   */
  private static PoolSpec onNodesWithPods(PoolSpec pool) {
    var pods =
        pool.unselectedPods().stream()
            .filter(pod -> pool.onlyOn().map(names -> names.contains(pod.node())).orElse(true))
            .toList();
    var fittest = pods.stream().map(PoolSpec.Pod::state).sorted().findFirst();
    return fittest
        .map(
            state ->
                pool.onlyOn(
                    pods.stream()
                        .filter(pod -> pod.state() == state)
                        .map(PoolSpec.Pod::node)
                        .collect(toSet())))
        .orElse(pool);
  }

  private static Problem unwatched(String why, String fix) {
    return new Problem(
        Reason.LOAD_BALANCER_LOCAL_WITHOUT_MONITOR,
        "externalTrafficPolicy is Local and "
            + why
            + ", so connections to a Node without a pod will be lost.",
        fix);
  }
}
