package occm.octavia.service;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
import occm.octavia.model.Addresses;
import occm.octavia.model.Phrases;
import occm.octavia.model.spec.Endpoint;
import occm.octavia.model.spec.Inputs;
import occm.octavia.model.spec.MemberState;
import occm.octavia.settings.value.NodeSelector;
import occm.openstack.instances.ProviderId;

/** The cluster's Nodes, each with its endpoint at the same index. */
public record NodeEndpoints(
    List<Node> nodes,
    String region,
    List<Endpoint> all,
    Map<String, Integer> indexByName,
    Map<BitSet, String> digests) {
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
   * The indexes of those that should be members. With none eligible, any existing member may stay.
   * If members {@code drain}, so may a Node that is leaving.
   */
  int[] candidates(List<NodeSelector> selectors, boolean drain) {
    Predicate<Node> mayServe =
        node -> Eligibility.isEligible(node) || (drain && Eligibility.isLeaving(node));
    Predicate<Node> selected =
        node -> selectors.stream().anyMatch(one -> one.matches(node.labels()));
    var wanted = anyEligible() ? mayServe.and(selected) : (Predicate<Node>) _ -> true;
    return IntStream.range(0, nodes.size()).filter(i -> wanted.test(nodes.get(i))).toArray();
  }

  /** Under the Local policy a cordoned Node is not drained, since it may run the only pods. */
  Map<String, MemberState> unfit(int[] indexes, boolean localTraffic) {
    var states = new TreeMap<String, MemberState>();
    for (int index : indexes) {
      var node = nodes.get(index);
      if (Eligibility.isDown(node)) {
        states.put(node.name(), MemberState.DOWN);
      } else if (Eligibility.isLeaving(node) || (node.cordoned() && !localTraffic)) {
        states.put(node.name(), MemberState.DRAINING);
      }
    }
    return states;
  }

  Set<String> namesOf(int[] indexes) {
    return IntStream.of(indexes).mapToObj(index -> nodes.get(index).name()).collect(toSet());
  }

  /** Changes whenever anything about these Nodes does that could change a pool. */
  String digest(int[] indexes) {
    // Most Services choose the same Nodes.
    var chosen = new BitSet();
    IntStream.of(indexes).forEach(chosen::set);
    return digests.computeIfAbsent(
        chosen,
        _ ->
            Inputs.digestOf(
                anyEligible()
                    + IntStream.of(indexes)
                        .mapToObj(index -> all.get(index).toString())
                        .collect(joining())));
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
        ProviderId.serverId(node, region));
  }

  private static List<String> addresses(Node node, String type) {
    return node.addresses().stream()
        .filter(address -> address.type().equals(type))
        .map(address -> Addresses.canonical(address.address()))
        .toList();
  }
}
