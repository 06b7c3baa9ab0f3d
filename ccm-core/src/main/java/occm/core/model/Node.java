package occm.core.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The fields of a Node that the controllers read.
 *
 * @param providedNodeIp the kubelet's {@code --node-ip} annotation, which may be present yet empty
 */
public record Node(
    String name,
    String uid,
    String resourceVersion,
    Instant created,
    boolean deleting,
    boolean cordoned,
    Map<String, String> labels,
    Optional<String> providedNodeIp,
    String providerId,
    String systemUuid,
    List<String> podCidrs,
    List<Taint> taints,
    List<NodeAddress> addresses,
    boolean ready,
    Optional<Condition> networkUnavailable) {

  public static final String UNINITIALIZED_TAINT = "node.cloudprovider.kubernetes.io/uninitialized";

  public boolean hasTaint(String key) {
    return taints.stream().anyMatch(taint -> taint.key().equals(key));
  }

  public ObjectRef ref() {
    return new ObjectRef("v1", "Node", "", name, uid);
  }
}
