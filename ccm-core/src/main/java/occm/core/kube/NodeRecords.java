package occm.core.kube;

import static java.util.Objects.requireNonNullElseGet;
import static occm.core.kube.Fields.text;

import io.fabric8.kubernetes.api.model.NodeSpec;
import io.fabric8.kubernetes.api.model.NodeStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import occm.core.model.Condition;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.model.Taint;

/** Trims the API's Node to the record that controllers read. */
public final class NodeRecords {
  private static final String PROVIDED_NODE_IP = "alpha.kubernetes.io/provided-node-ip";

  private NodeRecords() {}

  public static Node from(io.fabric8.kubernetes.api.model.Node node) {
    var meta = node.getMetadata();
    var spec = requireNonNullElseGet(node.getSpec(), NodeSpec::new);
    var status = requireNonNullElseGet(node.getStatus(), NodeStatus::new);
    return new Node(
        text(meta.getName()),
        text(meta.getUid()),
        text(meta.getResourceVersion()),
        meta.getCreationTimestamp() == null
            ? Instant.EPOCH
            : Instant.parse(meta.getCreationTimestamp()),
        meta.getDeletionTimestamp() != null,
        Boolean.TRUE.equals(spec.getUnschedulable()),
        Fields.shared(meta.getLabels()),
        Optional.ofNullable(meta.getAnnotations().get(PROVIDED_NODE_IP)),
        text(spec.getProviderID()),
        status.getNodeInfo() == null ? "" : text(status.getNodeInfo().getSystemUUID()),
        spec.getPodCIDRs().isEmpty() && !text(spec.getPodCIDR()).isEmpty()
            ? List.of(spec.getPodCIDR())
            : List.copyOf(spec.getPodCIDRs()),
        spec.getTaints().stream()
            .map(
                t ->
                    new Taint(
                        text(t.getKey()),
                        text(t.getValue()),
                        text(t.getEffect()),
                        text(t.getTimeAdded())))
            .toList(),
        status.getAddresses().stream()
            .map(a -> new NodeAddress(text(a.getType()).intern(), text(a.getAddress())))
            .toList(),
        condition(status, "Ready").filter(ready -> ready.status().equals("True")).isPresent(),
        condition(status, "NetworkUnavailable"));
  }

  private static Optional<Condition> condition(NodeStatus status, String type) {
    return status.getConditions().stream()
        .filter(condition -> type.equals(condition.getType()))
        .findFirst()
        .map(c -> new Condition(text(c.getStatus()), text(c.getReason()), text(c.getMessage())));
  }
}
