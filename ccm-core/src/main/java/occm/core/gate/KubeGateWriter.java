package occm.core.gate;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occm.core.kube.KubeProblems;
import occm.core.model.Condition;
import occm.core.model.GatedPod;
import occm.core.problem.ProblemException;
import occm.core.safety.WriteGuard;

/** Merges the gate's condition into the Pod's status, and leaves the kubelet's as they are. */
public record KubeGateWriter(KubernetesClient client, WriteGuard guard, InstantSource clock)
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
    // The UID is immutable, so the patch fails on a new Pod of the same name.
    var patch =
        Map.of(
            "metadata", Map.of("uid", pod.uid()), "status", Map.of("conditions", List.of(entry)));
    var target = new io.fabric8.kubernetes.api.model.Pod();
    target.setMetadata(new ObjectMeta());
    target.getMetadata().setName(pod.name());
    guard.check();
    try {
      client
          .pods()
          .inNamespace(pod.namespace())
          .resource(target)
          .subresource("status")
          .patch(
              PatchContext.of(PatchType.STRATEGIC_MERGE),
              client.getKubernetesSerialization().asJson(patch));
    } catch (KubernetesClientException failure) {
      if (failure.getCode() != 404) {
        throw new ProblemException(
            KubeProblems.of(
                "set the readiness gate of Pod %s/%s".formatted(pod.namespace(), pod.name()),
                failure));
      }
    }
  }
}
