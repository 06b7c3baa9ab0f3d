package occm.core.route;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import occm.core.kube.ConditionPatch;
import occm.core.model.Node;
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
    var target = new io.fabric8.kubernetes.api.model.Node();
    target.setMetadata(new ObjectMeta());
    target.getMetadata().setName(node.name());
    guard.check();
    new ConditionPatch(node.uid(), entry)
        .send(client, target, "set NetworkUnavailable on Node " + node.name());
  }
}
