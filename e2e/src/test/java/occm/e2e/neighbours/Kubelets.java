package occm.e2e.neighbours;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Writes a Node's readiness, as its kubelet would. */
public final class Kubelets {
  private Kubelets() {}

  public static void report(KubernetesClient kube, String node, String ready) {
    kube.nodes()
        .withName(node)
        .subresource("status")
        .patch(
            PatchContext.of(PatchType.STRATEGIC_MERGE),
            """
            {"status": {"conditions": [{"type": "Ready", "status": "%s", "lastHeartbeatTime": "%s"}]}}"""
                .formatted(ready, Instant.now().truncatedTo(ChronoUnit.SECONDS)));
  }
}
