package occm.core.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A Pod that lists the readiness gate {@link #GATE}. No other Pod is kept.
 *
 * @param gate the status condition of that type
 */
public record GatedPod(
    String namespace,
    String name,
    String uid,
    Map<String, String> labels,
    List<String> addresses,
    boolean containersReady,
    boolean deleting,
    Optional<Condition> gate) {
  public static final String GATE = "loadbalancer.openstack.org/member";

  public boolean isShut() {
    return gate.filter(condition -> condition.status().equals("True")).isEmpty();
  }

  /** Whether only gates keep the Pod from being Ready. */
  public boolean canServe() {
    return containersReady && !deleting;
  }

  /** An empty selector selects nothing. */
  public boolean isSelectedBy(Service service) {
    var selector = service.spec().selector();
    return service.name().namespace().equals(namespace)
        && !selector.isEmpty()
        && labels.entrySet().containsAll(selector.entrySet());
  }
}
