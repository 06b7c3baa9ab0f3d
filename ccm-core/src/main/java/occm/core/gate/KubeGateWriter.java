package occm.core.gate;

import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import occm.core.kube.ConditionPatch;
import occm.core.kube.KubeClient;
import occm.core.kube.KubePath;
import occm.core.model.Condition;
import occm.core.model.GatedPod;
import occm.core.safety.WriteGuard;

/** Merges the gate's condition into the Pod's status, and leaves the kubelet's as they are. */
public record KubeGateWriter(KubeClient client, WriteGuard guard, InstantSource clock)
    implements GateWriter {
  @Override
  public void set(GatedPod pod, Condition gate) {
    var entry =
        new HashMap<>(
            Map.of(
                "type",
                GatedPod.GATE,
                "status",
                gate.status(),
                "reason",
                gate.reason(),
                "message",
                gate.message()));
    if (pod.gate().filter(old -> old.status().equals(gate.status())).isEmpty()) {
      entry.put("lastTransitionTime", clock.instant().truncatedTo(ChronoUnit.SECONDS).toString());
    }
    guard.check();
    new ConditionPatch(pod.uid(), entry)
        .send(
            client,
            KubePath.of("", pod.namespace(), "pods").child(pod.name()),
            "set the readiness gate of Pod %s/%s".formatted(pod.namespace(), pod.name()));
  }
}
