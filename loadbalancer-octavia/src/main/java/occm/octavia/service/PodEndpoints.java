package occm.octavia.service;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import occm.core.model.EndpointSlice;
import occm.core.model.ServicePort;
import occm.core.net.Ip;
import occm.octavia.model.Addresses;
import occm.octavia.model.MemberState;
import occm.octavia.model.PoolSpec;
import occm.octavia.settings.NodeSelector;

/**
 * The pods behind a Service. One that is on no Node of this region is left out, so a slice cannot
 * point just anywhere.
 */
record PodEndpoints(List<EndpointSlice> slices, NodeEndpoints nodes) {
  /** Sorted, and each address once, though two slices may list it while it moves between them. */
  List<PoolSpec.Pod> of(ServicePort port, NodeSelector selector) {
    var byAddress = new TreeMap<String, PoolSpec.Pod>();
    for (var slice : slices) {
      for (var target :
          slice.ports().stream()
              .filter(one -> one.name().equals(port.name()) && one.port() != 0)
              .toList()) {
        for (var pod : usable(slice, List.of(selector)).toList()) {
          var address = Addresses.canonical(pod.address());
          var member =
              new PoolSpec.Pod(
                  pod.podName().isEmpty() ? address : pod.podName(),
                  address,
                  target.port(),
                  stateOf(pod));
          byAddress.merge(
              address + " " + target.port(),
              member,
              BinaryOperator.minBy(comparing(PoolSpec.Pod::state)));
        }
      }
    }
    return List.copyOf(byAddress.values());
  }

  /** The indexes of the Nodes that they run on. */
  int[] hosts(List<NodeSelector> selectors) {
    return slices.stream()
        .flatMap(slice -> usable(slice, selectors))
        .mapToInt(pod -> nodes.indexOf(pod.nodeName()))
        .distinct()
        .sorted()
        .toArray();
  }

  private Stream<EndpointSlice.Endpoint> usable(EndpointSlice slice, List<NodeSelector> selectors) {
    return slice.endpoints().stream()
        .filter(
            pod ->
                (pod.ready() || pod.terminating())
                    && Ip.parse(pod.address()).isPresent()
                    && nodes.indexOf(pod.nodeName()) >= 0)
        .filter(
            pod ->
                selectors.stream()
                    .anyMatch(
                        selector ->
                            selector.matches(
                                nodes.nodes().get(nodes.indexOf(pod.nodeName())).labels())));
  }

  private static MemberState stateOf(EndpointSlice.Endpoint pod) {
    if (!pod.terminating()) {
      return MemberState.SERVING;
    }
    return pod.serving() ? MemberState.DRAINING : MemberState.STOPPING;
  }
}
