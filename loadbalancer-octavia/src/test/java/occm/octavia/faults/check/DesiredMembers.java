package occm.octavia.faults.check;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import occm.core.model.EndpointSlice;
import occm.core.model.Node;
import occm.core.net.IpFamily;

/** The checker's own reading of which Nodes or pods are a Service's members, and which drain. */
record DesiredMembers(Facts facts, DesiredService desired, Item balancer) {
  private enum State {
    SERVING,
    /** It takes traffic only if no other can. */
    LEAVING,
    /** A Node whose server is known to be stopped or gone. */
    DOWN,
    /** A terminating pod that fails its probe. */
    STOPPING
  }

  /** The Nodes that are members, or that run the pods which are. */
  List<Node> nodes() {
    return facts.nodes().stream()
        .filter(desired::selects)
        .filter(
            node ->
                desired.hasPodMembers()
                    ? !podsOn(node).isEmpty()
                    : DesiredService.isEligible(node)
                        || (facts.setup().has(Setup.Option.DRAIN)
                            && !DesiredService.isExcluded(node)))
        .toList();
  }

  void compare(DesiredPort port, Item pool, Differences differences) {
    var actual = pool.items("members").stream().collect(toMap(Item::endpoint, member -> member));
    var wanted = new HashSet<String>();
    for (var family : facts.memberFamilies(port, balancer)) {
      var states = states(port, family, actual.keySet());
      var best = bestOf(states, actual);
      states.forEach(
          (endpoint, state) -> {
            var member = actual.get(endpoint);
            if (state != State.STOPPING && state.compareTo(best) <= 0) {
              wanted.add(endpoint);
              if (member != null && !wasZeroedByHand(member)) {
                differences.expect("weight of " + endpoint, member.text("weight"), "1");
              }
            } else if (member != null && facts.setupOn(balancer).drains()) {
              wanted.add(endpoint);
              if (state.compareTo(best) > 0) {
                differences.expect("weight of " + endpoint, member.text("weight"), "0");
              }
            }
          });
    }
    differences.expect("members of " + pool, actual.keySet(), wanted);
  }

  /** Whether nothing is selected, and the pool has only Nodes or pods that are still there. */
  boolean keepsItsLast(DesiredPort port, Item pool) {
    var actual = pool.items("members").stream().map(member -> member.text("address")).toList();
    var alive = new HashSet<String>();
    for (var node : facts.nodes()) {
      node.addresses().forEach(address -> alive.add(address.address()));
      podsOn(node).forEach(pod -> alive.add(pod.address()));
    }
    return states(port, desired.service().spec().family(), Set.of()).isEmpty()
        && !facts.lacksNodes(desired)
        && !actual.isEmpty()
        && alive.containsAll(actual);
  }

  /** The pool's members that serve, or whose connections are to finish. */
  Set<String> mustStay(DesiredPort port, Item pool) {
    var actual = pool.notDeleting("members").stream().map(Item::endpoint).collect(toSet());
    var states = states(port, desired.service().spec().family(), actual);
    actual.removeIf(
        endpoint ->
            !states.containsKey(endpoint)
                || (states.get(endpoint) != State.SERVING && !facts.setupOn(balancer).drains()));
    return actual;
  }

  private State bestOf(Map<String, State> states, Map<String, Item> actual) {
    return states.keySet().stream()
        .filter(
            endpoint -> {
              var member = actual.get(endpoint);
              return member == null
                  || !member.text("weight").equals("0")
                  || !wasZeroedByHand(member)
                  || member.hasTagStarting("occm_weight_");
            })
        .map(states::get)
        .min(Comparator.naturalOrder())
        .orElse(State.STOPPING);
  }

  private boolean wasZeroedByHand(Item member) {
    return facts.truth().zeroWeights.contains(member.text("address"));
  }

  /** By address and port. If no Node is eligible, the {@code existing} members stay. */
  private Map<String, State> states(DesiredPort port, IpFamily family, Set<String> existing) {
    var states = new HashMap<String, State>();
    var suffix = ":" + port.memberPort();
    var hosts = hostsOfBlind(port);
    for (var node : facts.lacksNodes(desired) ? facts.nodes() : nodes()) {
      if (desired.hasPodMembers()) {
        podsOn(node).stream()
            .filter(pod -> DesiredService.familyOf(pod.address()) == family)
            .forEach(pod -> states.put(pod.address() + suffix, stateOf(pod)));
      } else if (hosts.isEmpty() || hosts.contains(node.name())) {
        states.put(DesiredService.addressOf(node, family) + suffix, stateOf(node));
      }
    }
    if (facts.lacksNodes(desired)) {
      states.keySet().retainAll(existing);
    }
    return states;
  }

  private List<EndpointSlice.Endpoint> podsOn(Node node) {
    return facts.pods().get(desired.uid()).stream()
        .filter(pod -> pod.nodeName().equals(node.name()) && (pod.ready() || pod.terminating()))
        .toList();
  }

  /**
   * Where no probe finds the pods, the Nodes of the fittest ones. Empty if any Node may be a
   * member.
   */
  private Set<String> hostsOfBlind(DesiredPort port) {
    var pods =
        facts.nodes().stream()
            .filter(
                _ ->
                    facts.setup().has(Setup.Option.POD_MEMBERS)
                        && port.isBlind(facts.setupOn(balancer)))
            .flatMap(node -> podsOn(node).stream())
            .toList();
    var best = pods.stream().map(DesiredMembers::stateOf).sorted().findFirst();
    return pods.stream()
        .filter(pod -> stateOf(pod) == best.orElseThrow())
        .map(EndpointSlice.Endpoint::nodeName)
        .collect(toSet());
  }

  private static State stateOf(EndpointSlice.Endpoint pod) {
    if (pod.ready()) {
      return State.SERVING;
    }
    return pod.serving() ? State.LEAVING : State.STOPPING;
  }

  private State stateOf(Node node) {
    if (facts.setup().has(Setup.Option.DRAIN)
        && !node.ready()
        && node.hasTaint("node.cloudprovider.kubernetes.io/shutdown")) {
      return State.DOWN;
    }
    boolean leaves =
        (node.hasTaint(DesiredService.AUTOSCALER_TAINT) && !DesiredService.isExcluded(node))
            || (node.cordoned() && !desired.service().spec().localTraffic());
    return leaves && facts.setup().has(Setup.Option.DRAIN) ? State.LEAVING : State.SERVING;
  }
}
