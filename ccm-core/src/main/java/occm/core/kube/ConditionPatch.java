package occm.core.kube;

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
  public void send(KubeClient client, KubePath target, String action) {
    // The UID is immutable, so the patch fails on a new object of the same name.
    var patch =
        Map.of("metadata", Map.of("uid", uid), "status", Map.of("conditions", List.of(condition)));
    try {
      client.patch(target.child("status"), KubeClient.Patch.STRATEGIC, patch);
    } catch (KubeException failure) {
      if (failure.code() != 404) {
        throw new ProblemException(KubeProblems.of(action, failure));
      }
    }
  }
}
