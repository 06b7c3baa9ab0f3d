package occm.octavia.service;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.service.Eligibility;
import occm.core.text.Shared;
import occm.octavia.model.Addresses;
import occm.octavia.model.Phrases;
import occm.octavia.model.spec.Endpoint;
import occm.octavia.settings.value.NodeSelector;
import occm.openstack.instances.ProviderId;

/** The cluster's Nodes, each with its endpoint at the same index. */
public record NodeEndpoints(
    List<Node> nodes,
    String region,
    List<Endpoint> all,
    Map<String, Integer> indexByName,
    Map<List<Object>, NodeSelection> selections) {
  public static final NodeEndpoints NONE =
      new NodeEndpoints(List.of(), "", List.of(), Map.of(), new ConcurrentHashMap<>());

  /** Keeps the endpoints of the Nodes that have not changed. */
  @SuppressWarnings("ReferenceEquality")
  public NodeEndpoints with(List<Node> latest, String latestRegion) {
    if (nodes == latest && region.equals(latestRegion)) {
      return this;
    }
    var endpoints = new ArrayList<Endpoint>(latest.size());
    var indexes = new HashMap<String, Integer>();
    for (var node : latest) {
      int known = region.equals(latestRegion) ? indexOf(node.name()) : -1;
      indexes.put(node.name(), endpoints.size());
      endpoints.add(
          known >= 0 && nodes.get(known) == node ? all.get(known) : endpoint(node, latestRegion));
    }
    return new NodeEndpoints(
        latest, latestRegion, List.copyOf(endpoints), indexes, new ConcurrentHashMap<>());
  }

  /** -1 if there is no such Node. */
  int indexOf(String name) {
    return indexByName.getOrDefault(name, -1);
  }

  /**
   * The Nodes that should be members. With none eligible, any existing member may stay. If members
   * {@code drain}, so may a Node that is leaving.
   */
  NodeSelection candidates(List<NodeSelector> selectors, boolean drain) {
    // Most Services choose the same Nodes.
    return selections.computeIfAbsent(
        List.of(selectors, drain), _ -> at(indexesOf(selectors, drain)));
  }

  NodeSelection at(int[] indexes) {
    return NodeSelection.of(
        IntStream.of(indexes).mapToObj(nodes::get).toList(),
        IntStream.of(indexes).mapToObj(all::get).toList(),
        anyEligible());
  }

  private int[] indexesOf(List<NodeSelector> selectors, boolean drain) {
    Predicate<Node> mayServe =
        node -> Eligibility.isEligible(node) || (drain && Eligibility.isLeaving(node));
    Predicate<Node> selected =
        node -> selectors.stream().anyMatch(one -> one.matches(node.labels()));
    var wanted = anyEligible() ? mayServe.and(selected) : (Predicate<Node>) _ -> true;
    return IntStream.range(0, nodes.size()).filter(i -> wanted.test(nodes.get(i))).toArray();
  }

  /** Names what excludes the Nodes, if none may take traffic. */
  Optional<Problem> noneEligible() {
    if (anyEligible()) {
      return Optional.empty();
    }
    var namesByReason = new TreeMap<String, List<String>>();
    for (var node : nodes) {
      var reason = Eligibility.whyExcluded(node).orElseThrow();
      namesByReason.computeIfAbsent(reason, _ -> new ArrayList<>()).add(node.name());
    }
    var cause =
        new StringJoiner("; ", "No Node is eligible: ", ".")
            .setEmptyValue("The cluster has no Node.");
    namesByReason.forEach((reason, names) -> cause.add(Phrases.firstOf(names) + " " + reason));
    var fix = "Add a Node that can take traffic, or lift what excludes one.";
    return Optional.of(new Problem(Reason.UN_AVAILABLE_LOAD_BALANCER, cause.toString(), fix));
  }

  private boolean anyEligible() {
    return nodes.stream().anyMatch(Eligibility::isEligible);
  }

  private static Endpoint endpoint(Node node, String region) {
    return new Endpoint(
        node.name(),
        addresses(node, NodeAddress.INTERNAL_IP),
        addresses(node, NodeAddress.EXTERNAL_IP),
        node.podCidrs(),
        ProviderId.serverId(node, region).map(Shared::text));
  }

  private static List<String> addresses(Node node, String type) {
    return node.addresses().stream()
        .filter(address -> address.type().equals(type))
        .map(address -> Shared.text(Addresses.canonical(address.address())))
        .toList();
  }
}
