package occm.core.route;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import occm.core.kube.KubeProblems;
import occm.core.model.Node;
import occm.core.problem.ProblemException;
import occm.core.safety.WriteGuard;

/** Merges the condition into the Node's status, and leaves the kubelet's as they are. */
public final class KubeConditionWriter implements ConditionWriter {
  private final KubernetesClient client;
  private final WriteGuard guard;
  private final InstantSource clock;

  public KubeConditionWriter(KubernetesClient client, WriteGuard guard, InstantSource clock) {
    this.client = client;
    this.guard = guard;
    this.clock = clock;
  }

  @Override
  public void set(Node node, NetworkCondition state) {
    var now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
    var condition = state.condition();
    var entry =
        Map.of(
            "type",
            "NetworkUnavailable",
            "status",
            condition.status(),
            "reason",
            condition.reason(),
            "message",
            condition.message(),
            "lastHeartbeatTime",
            now,
            "lastTransitionTime",
            now);
    // The patch includes the UID, which is immutable, so it fails on a new Node of the same name.
    var patch =
        Map.of(
            "metadata", Map.of("uid", node.uid()), "status", Map.of("conditions", List.of(entry)));
    var target = new io.fabric8.kubernetes.api.model.Node();
    target.setMetadata(new ObjectMeta());
    target.getMetadata().setName(node.name());
    guard.check();
    try {
      client
          .nodes()
          .resource(target)
          .subresource("status")
          .patch(
              PatchContext.of(PatchType.STRATEGIC_MERGE),
              client.getKubernetesSerialization().asJson(patch));
    } catch (KubernetesClientException failure) {
      if (failure.getCode() != 404) {
        throw new ProblemException(
            KubeProblems.of("set NetworkUnavailable on Node " + node.name(), failure));
      }
    }
  }
}
