package occm.e2e.neighbours;

import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Taint;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** kube-controller-manager marks a silent Node not Ready; we then act on its server's state. */
class NodeLifecycleTest {
  private static final String SHUTDOWN = "node.cloudprovider.kubernetes.io/shutdown";
  private static final String UNREACHABLE = "node.kubernetes.io/unreachable";

  @RegisterExtension final Testbed bed = new Testbed();

  private final Set<String> heartbeating = new HashSet<>(Set.of("healthy"));

  private List<String> taints(String node) {
    return bed.kube().nodes().withName(node).get().getSpec().getTaints().stream()
        .map(Taint::getKey)
        .toList();
  }

  private void awaitWithHeartbeats(String what, BooleanSupplier condition) {
    await(what)
        .pollInterval(Duration.ofMillis(300))
        .until(
            () -> {
              heartbeating.forEach(node -> Kubelets.report(bed.kube(), node, "True"));
              return condition.getAsBoolean();
            });
  }

  @Test
  void aSilentNodeIsTaintedDeletedOrLeftAsItsServerDemands() {
    bed.node("healthy");
    bed.node("partitioned");
    var stopped = bed.node("stopped");
    var deleted = bed.node("deleted");
    bed.controller().flags("--node-monitor-period=250ms").start();
    Stream.of("healthy", "partitioned", "stopped", "deleted").forEach(bed::awaitInitialised);
    bed.cloud().servers().stop(stopped.id());
    bed.cloud().servers().delete(deleted.id());

    bed.keep(
        bed.cluster()
            .run(
                "kube-controller-manager",
                "--kubeconfig=" + bed.cluster().adminKubeconfig(),
                "--secure-port=0",
                "--leader-elect=false",
                "--cloud-provider=external",
                "--controllers=nodelifecycle",
                "--node-monitor-period=250ms",
                "--node-monitor-grace-period=3s"));

    awaitWithHeartbeats(
        "each silent Node is tainted or deleted",
        () ->
            bed.kube().nodes().withName("deleted").get() == null
                && taints("stopped").containsAll(List.of(UNREACHABLE, SHUTDOWN))
                && taints("partitioned").contains(UNREACHABLE));
    assertThat(taints("partitioned")).doesNotContain(SHUTDOWN);

    bed.cloud().servers().start(stopped.id());
    heartbeating.add("stopped");
    awaitWithHeartbeats("the restarted Node has no taint", () -> taints("stopped").isEmpty());
    assertThat(bed.kube().nodes().list().getItems()).hasSize(3);
  }
}
