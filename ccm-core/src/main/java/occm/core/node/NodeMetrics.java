package occm.core.node;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import occm.core.model.Node;
import occm.core.time.Timekeeper;

/** How long Nodes wait, from their creation. */
final class NodeMetrics {
  private final Timekeeper time;
  private final List<Timer> delays;

  NodeMetrics(MeterRegistry meters, Timekeeper time) {
    this.time = time;
    // Removing the taint is the last step of initialisation, so both metrics record the same delay.
    this.delays =
        List.of(
            delay(
                meters,
                "cloud_provider_taint_removal_delay",
                "Time from a Node's creation until its taint was lifted."),
            delay(
                meters,
                "initial_node_sync_delay",
                "Time from a Node's creation until it was initialised."));
  }

  void initialised(Node node) {
    var waited = Duration.between(node.created(), time.instant());
    delays.forEach(timer -> timer.record(waited.isNegative() ? Duration.ZERO : waited));
  }

  private static Timer delay(MeterRegistry meters, String name, String help) {
    var buckets =
        IntStream.of(1, 4, 16, 64, 256, 1024)
            .mapToObj(Duration::ofSeconds)
            .toArray(Duration[]::new);
    return Timer.builder("node_controller_" + name)
        .description(help)
        .serviceLevelObjectives(buckets)
        .register(meters);
  }
}
