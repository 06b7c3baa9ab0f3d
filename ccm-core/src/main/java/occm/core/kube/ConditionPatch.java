package occm.core.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import java.util.Map;
import occm.core.problem.ProblemException;

/** Sets one condition of a Node or Pod, and leaves the others. */
public record ConditionPatch(String uid, Map<String, String> condition) {
  /**
   * Does nothing if the object has gone.
   *
   * @param action completes "Could not"
   */
  public void send(KubernetesClient client, HasMetadata target, String action) {
    // The UID is immutable, so the patch fails on a new object of the same name.
    var patch =
        Map.of("metadata", Map.of("uid", uid), "status", Map.of("conditions", List.of(condition)));
    try {
      client
          .resource(target)
          .subresource("status")
          .patch(
              PatchContext.of(PatchType.STRATEGIC_MERGE),
              client.getKubernetesSerialization().asJson(patch));
    } catch (KubernetesClientException failure) {
      if (failure.getCode() != 404) {
        throw new ProblemException(KubeProblems.of(action, failure));
      }
    }
  }
}
