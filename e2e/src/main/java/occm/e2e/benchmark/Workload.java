package occm.e2e.benchmark;

import java.time.Duration;
import java.util.Locale;

/** The size of one comparison. */
record Workload(int nodes, int services, Duration idle, Duration cutOff) {
  private static final int BOOTS_AT_ONCE = 20;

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

  Duration cutOff(Phase phase) {
    return phase == Phase.CREATE ? cutOff.plus(leastTimeToCreate().multipliedBy(2)) : cutOff;
  }

  String title() {
    return String.format(Locale.ROOT, "%,d Nodes, %,d Services", nodes, services);
  }
}
