package occm.core.route;

import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import occm.core.kube.ConditionPatch;
import occm.core.kube.KubeClient;
import occm.core.kube.KubePath;
import occm.core.model.Node;
import occm.core.safety.WriteGuard;

/** Merges the condition into the Node's status, and leaves the kubelet's as they are. */
public final class KubeConditionWriter implements ConditionWriter {
  private final KubeClient client;
  private final WriteGuard guard;
  private final InstantSource clock;

  public KubeConditionWriter(KubeClient client, WriteGuard guard, InstantSource clock) {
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
    guard.check();
    new ConditionPatch(node.uid(), entry)
        .send(client, KubePath.node(node.name()), "set NetworkUnavailable on Node " + node.name());
  }
}
