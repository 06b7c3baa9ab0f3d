package occm.core.rig;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.model.Condition;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.model.Taint;
import occm.core.time.ManualTime;

/** A Node for a test: Ready and initialised, unless it says otherwise. */
public final class NodeDraft {
  private final String name;
  private String uid;
  private String providerId;
  private String systemUuid = "";
  private boolean ready = true;
  private boolean deleting;
  private boolean cordoned;
  private final Map<String, String> labels = new HashMap<>();
  private Optional<String> nodeIp = Optional.empty();
  private List<String> podCidrs = List.of();
  private final List<Taint> taints = new ArrayList<>();
  private List<NodeAddress> addresses = List.of();
  private Optional<Condition> network = Optional.empty();

  private NodeDraft(String name) {
    this.name = name;
    this.uid = "uid-" + name;
    this.providerId = "cloud:///" + name;
  }

  public static NodeDraft aNode(String name) {
    return new NodeDraft(name);
  }

  public static NodeDraft aNewNode(String name) {
    return aNode(name).providerId("").taint(Node.UNINITIALIZED_TAINT);
  }

  static NodeDraft of(Node node) {
    var draft = new NodeDraft(node.name());
    draft.uid = node.uid();
    draft.providerId = node.providerId();
    draft.systemUuid = node.systemUuid();
    draft.ready = node.ready();
    draft.deleting = node.deleting();
    draft.cordoned = node.cordoned();
    draft.labels.putAll(node.labels());
    draft.nodeIp = node.providedNodeIp();
    draft.podCidrs = node.podCidrs();
    draft.taints.addAll(node.taints());
    draft.addresses = node.addresses();
    draft.network = node.networkUnavailable();
    return draft;
  }

  /** Reads {@code I=10.0.0.5 E=203.0.113.7 H=host}. */
  public static List<NodeAddress> addressList(String text) {
    var types =
        Map.of(
            'I', NodeAddress.INTERNAL_IP, 'E', NodeAddress.EXTERNAL_IP, 'H', NodeAddress.HOSTNAME);
    return Arrays.stream(text.split(" +"))
        .filter(item -> !item.isEmpty())
        .map(item -> new NodeAddress(types.get(item.charAt(0)), item.substring(2)))
        .toList();
  }

  public NodeDraft uid(String uid) {
    this.uid = uid;
    return this;
  }

  public NodeDraft providerId(String providerId) {
    this.providerId = providerId;
    return this;
  }

  public NodeDraft systemUuid(String systemUuid) {
    this.systemUuid = systemUuid;
    return this;
  }

  public NodeDraft cordoned(boolean value) {
    cordoned = value;
    return this;
  }

  public NodeDraft deleting() {
    deleting = true;
    return this;
  }

  public NodeDraft ready(boolean ready) {
    this.ready = ready;
    return this;
  }

  public NodeDraft labels(Map<String, String> more) {
    labels.putAll(more);
    return this;
  }

  public NodeDraft label(String key, String value) {
    return labels(Map.of(key, value));
  }

  public NodeDraft excluded(boolean value) {
    return label("node.kubernetes.io/exclude-from-external-load-balancers", String.valueOf(value));
  }

  public NodeDraft nodeIp(String text) {
    nodeIp = Optional.ofNullable(text);
    return this;
  }

  public NodeDraft podCidrs(String... cidrs) {
    podCidrs = List.of(cidrs);
    return this;
  }

  public NodeDraft taint(String key) {
    taints.add(new Taint(key, "", "NoSchedule", ""));
    return this;
  }

  public NodeDraft taint(String key, String value) {
    taints.add(new Taint(key, value, "NoExecute", ""));
    return this;
  }

  public NodeDraft untaint(String key) {
    taints.removeIf(taint -> taint.key().equals(key));
    return this;
  }

  public NodeDraft addresses(String text) {
    return addresses(addressList(text));
  }

  public NodeDraft addresses(List<NodeAddress> addresses) {
    this.addresses = addresses;
    return this;
  }

  public NodeDraft internalIps(List<String> ips) {
    return addresses(ips.stream().map(ip -> new NodeAddress(NodeAddress.INTERNAL_IP, ip)).toList());
  }

  public NodeDraft network(Condition condition) {
    network = Optional.of(condition);
    return this;
  }

  public Node build() {
    return new Node(
        name,
        uid,
        "1",
        new ManualTime().instant(),
        deleting,
        cordoned,
        Map.copyOf(labels),
        nodeIp,
        providerId,
        systemUuid,
        podCidrs,
        List.copyOf(taints),
        addresses,
        ready,
        network);
  }
}
