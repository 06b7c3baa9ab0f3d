package occm.octavia.service;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import occm.core.model.Node;
import occm.core.service.Eligibility;
import occm.octavia.model.spec.Endpoint;
import occm.octavia.model.spec.Inputs;
import occm.octavia.model.spec.MemberState;

/**
 * The Nodes that are a Service's members, or that run the pods which are.
 *
 * @param ailing those that are down, leaving or cordoned
 * @param digest changes whenever anything about these Nodes does that could change a pool
 */
record NodeSelection(List<Endpoint> endpoints, List<Node> ailing, String digest) {
  static NodeSelection of(List<Node> nodes, List<Endpoint> endpoints, boolean anyEligible) {
    return new NodeSelection(
        endpoints,
        nodes.stream().filter(node -> stateOf(node, false) != MemberState.SERVING).toList(),
        Inputs.digestOf(anyEligible + endpoints.toString()));
  }

  Map<String, MemberState> unfit(boolean localTraffic) {
    var states = new TreeMap<String, MemberState>();
    ailing.forEach(node -> states.put(node.name(), stateOf(node, localTraffic)));
    states.values().removeIf(state -> state == MemberState.SERVING);
    return states;
  }

  Set<String> names() {
    return endpoints.stream().map(Endpoint::name).collect(toSet());
  }

  /** Under the Local policy a cordoned Node is not drained, since it may run the only pods. */
  private static MemberState stateOf(Node node, boolean localTraffic) {
    if (Eligibility.isDown(node)) {
      return MemberState.DOWN;
    }
    return Eligibility.isLeaving(node) || (node.cordoned() && !localTraffic)
        ? MemberState.DRAINING
        : MemberState.SERVING;
  }
}
