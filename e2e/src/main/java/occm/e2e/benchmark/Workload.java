package occm.e2e.benchmark;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * The size of one comparison.
 *
 * @param ports of each Service
 */
record Workload(int nodes, int services, int ports, Duration idle, Duration cutOff) {
  // The controller's default caps.
  private static final int BOOTS_AT_ONCE = 20;
  private static final int CALLS_AT_ONCE = 16;
  private static final int KUBERNETES_BURST = 30;
  private static final Duration KUBERNETES_INTERVAL = Duration.ofMillis(50);

  /**
   * On the simulator. Each wave needs a call before its boot, and the last one a poll and a
   * floating IP after it. The ports' writes fit into a boot.
   */
  Duration leastTimeToCreate() {
    return SimulatedCloud.BOOT
        .plus(SimulatedCloud.CALL)
        .multipliedBy(Math.ceilDiv(services, BOOTS_AT_ONCE))
        .plus(SimulatedCloud.CALL.multipliedBy(2));
  }

  /**
   * On the simulator. No finalizer can go before a load balancer has gone, and its security group
   * has left every Node's port and been deleted. Then the finalizers go at the rate of the
   * Kubernetes client. Neutron must also delete each Service's floating IP and group.
   */
  Duration leastTimeToDelete() {
    var first =
        Collections.max(List.of(SimulatedCloud.UPDATE.plus(waves(1)), waves(nodes).plus(waves(1))));
    var finalizers = KUBERNETES_INTERVAL.multipliedBy(Math.max(0, services - KUBERNETES_BURST));
    return Collections.max(List.of(first.plus(finalizers), waves(nodes + 2 * services)));
  }

  private static Duration waves(int calls) {
    return SimulatedCloud.CALL.multipliedBy(Math.ceilDiv(calls, CALLS_AT_ONCE));
  }

  Duration cutOff(Phase phase) {
    return phase == Phase.CREATE ? cutOff.plus(leastTimeToCreate().multipliedBy(2)) : cutOff;
  }

  String title() {
    return String.format(Locale.ROOT, "%,d Nodes, %,d Services", nodes, services)
        + (ports > 1 ? " of " + ports + " ports" : "");
  }
}
