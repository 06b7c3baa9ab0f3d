package occm.octavia.reconcile;

import java.util.List;
import java.util.Map;
import java.util.Set;
import occm.core.problem.Problem;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.SavedState;
import occm.octavia.model.stored.StateAnnotation;

/** The Kubernetes object under reconciliation. */
public interface OwnerAccess {
  /** Includes what this reconcile has saved. */
  SavedState saved();

  /** Asks the API server, and throws if the object has changed since the request was made. */
  void requireCurrent();

  /** Sets these annotations, and removes those whose value is empty. */
  void save(Map<StateAnnotation, String> annotations);

  void warn(Problem warning);

  void reportRepair(List<Step> steps);

  void reportAdoption(String loadBalancerId);

  /** Takes the UIDs of the gated pods that need not wait for the load balancer. */
  void reportReached(Set<String> podUids);
}
