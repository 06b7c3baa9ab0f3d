package occm.octavia.rig;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.model.Taint;
import occm.sim.Server;

/** An initialised, Ready Node. */
public final class NodeDraft {
  private final String name;
  private final Map<String, String> labels = new TreeMap<>();
  private final List<Taint> taints = new ArrayList<>();
  private String providerId;
  private List<String> addresses;

  public NodeDraft(String name, String providerId, List<String> addresses) {
    this.name = name;
    this.providerId = providerId;
    this.addresses = addresses;
  }

  public static NodeDraft of(Server server) {
    return new NodeDraft(server.name(), server.providerId(), server.addresses());
  }

  static NodeDraft of(Node node) {
    var draft =
        new NodeDraft(
            node.name(),
            node.providerId(),
            node.addresses().stream().map(NodeAddress::address).toList());
    draft.labels.putAll(node.labels());
    draft.taints.addAll(node.taints());
    return draft;
  }

  public NodeDraft label(String key, String value) {
    labels.put(key, value);
    return this;
  }

  public NodeDraft excluded(boolean value) {
    return label("node.kubernetes.io/exclude-from-external-load-balancers", String.valueOf(value));
  }

  public NodeDraft taint(String key) {
    taints.add(new Taint(key, "", "NoSchedule", ""));
    return this;
  }

  public NodeDraft providerId(String value) {
    providerId = value;
    return this;
  }

  public NodeDraft addresses(String... values) {
    addresses = List.of(values);
    return this;
  }

  public Node build() {
    return new Node(
        name,
        "uid-" + name,
        "",
        Instant.EPOCH,
        false,
        Map.copyOf(labels),
        Optional.empty(),
        providerId,
        "",
        List.of(),
        List.copyOf(taints),
        addresses.stream()
            .map(address -> new NodeAddress(NodeAddress.INTERNAL_IP, address))
            .toList(),
        true,
        Optional.empty());
  }
}
