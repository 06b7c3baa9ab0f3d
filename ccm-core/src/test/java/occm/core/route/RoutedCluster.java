package occm.core.route;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.stream.Stream;
import occm.core.model.Condition;
import occm.core.net.Cidr;
import occm.core.rig.ApiServer;
import occm.core.rig.Cache;
import occm.core.rig.NodeDraft;
import occm.core.runtime.SteppedScheduler;
import occm.core.safety.Mode;
import occm.core.safety.ProjectCheck;
import occm.core.time.ManualTime;

/** A route controller between a cluster and a router in memory. */
final class RoutedCluster {
  final ApiServer cluster = new ApiServer(1);
  final MemoryRouter router = new MemoryRouter();
  final MeterRegistry meters = new SimpleMeterRegistry();
  Mode mode = Mode.REPAIR;
  ProjectCheck project = () -> {};

  private final ManualTime time = new ManualTime();
  private SteppedScheduler scheduler;

  RoutedCluster() {
    restart();
  }

  void restart() {
    var ranges =
        Stream.of("10.244.0.0/16", "fd44::/48")
            .map(text -> Cidr.parse(text).orElseThrow())
            .toList();
    var settings =
        new RouteController.Settings(
            ranges, Duration.ofSeconds(10), Duration.ofMinutes(2), () -> mode);
    ConditionWriter conditions =
        (node, state) -> cluster.editNode(node.name(), draft -> draft.network(state.condition()));
    scheduler = new SteppedScheduler(time);
    new RouteController(
            settings,
            new Cache(cluster),
            router,
            () -> project.requireOwnProject(),
            conditions,
            cluster,
            meters,
            time)
        .start(scheduler);
  }

  /** Node n{i} at 10.0.0.{i}, with the pod range 10.244.{i}.0/24. */
  void join(int i) {
    router.plug("n" + i, true, "10.0.0." + i, "fd00::" + i);
    cluster.put(
        NodeDraft.aNode("n" + i)
            .addresses("I=10.0.0.%d I=fd00::%d".formatted(i, i))
            .podCidrs("10.244." + i + ".0/24"));
  }

  void runSeconds(int seconds) {
    scheduler.runSeconds(seconds);
  }

  String reasonOf(String node) {
    return cluster.node(node).networkUnavailable().map(Condition::reason).orElse("");
  }

  double repairs(String resource) {
    return meters.counter("occm_drift_repairs", "resource", resource).count();
  }
}
