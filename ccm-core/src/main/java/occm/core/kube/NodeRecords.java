package occm.core.kube;

import static occm.core.kube.Fields.text;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.model.Taint;
import occm.core.text.Shared;
import tools.jackson.databind.JsonNode;

/** Trims the API's Node to the record that controllers read. */
public final class NodeRecords {
  private static final String PROVIDED_NODE_IP = "alpha.kubernetes.io/provided-node-ip";

  private NodeRecords() {}

  public static Node from(JsonNode node) {
    var meta = node.path("metadata");
    var spec = node.path("spec");
    var status = node.path("status");
    var annotations = meta.path("annotations");
    return new Node(
        text(meta, "name"),
        text(meta, "uid"),
        text(meta, "resourceVersion"),
        Fields.time(meta, "creationTimestamp").orElse(Instant.EPOCH),
        meta.hasNonNull("deletionTimestamp"),
        spec.path("unschedulable").booleanValue(false),
        Fields.labels(node),
        Optional.of(text(annotations, PROVIDED_NODE_IP))
            .filter(_ -> annotations.has(PROVIDED_NODE_IP)),
        text(spec, "providerID"),
        text(status.path("nodeInfo"), "systemUUID"),
        spec.path("podCIDRs").isEmpty() && !text(spec, "podCIDR").isEmpty()
            ? List.of(text(spec, "podCIDR"))
            : Fields.texts(spec.path("podCIDRs")),
        spec.path("taints")
            .valueStream()
            .map(
                t ->
                    new Taint(
                        text(t, "key"), text(t, "value"), text(t, "effect"), text(t, "timeAdded")))
            .toList(),
        status
            .path("addresses")
            .valueStream()
            .map(a -> new NodeAddress(Shared.text(text(a, "type")), text(a, "address")))
            .toList(),
        Fields.isTrue(node, "Ready"),
        Fields.condition(node, "NetworkUnavailable"));
  }
}
