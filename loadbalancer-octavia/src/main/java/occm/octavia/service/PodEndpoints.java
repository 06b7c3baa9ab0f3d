package occm.octavia.service;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.model.EndpointSlice;
import occm.core.model.GatedPod;
import occm.core.model.ServicePort;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.octavia.model.Addresses;
import occm.octavia.model.spec.MemberState;
import occm.octavia.model.spec.PoolSpec;
import occm.octavia.settings.value.NodeSelector;

/** The pods behind a Service, each with the Node that it runs on. */
public final class PodEndpoints {
  /** The Node's index is -1 if it is not known. */
  private record Located(EndpointSlice.Endpoint pod, String address, int node, boolean ofNodes) {}

  private final List<EndpointSlice> slices;
  private final Map<String, GatedPod> gatedByName;
  private final NodeEndpoints nodes;
  private final Map<EndpointSlice.Endpoint, Optional<Located>> located = new HashMap<>();
  private final Map<Integer, List<Cidr>> rangesByNode = new HashMap<>();

  PodEndpoints(List<EndpointSlice> slices, Collection<GatedPod> gated, NodeEndpoints nodes) {
    this.slices = slices;
    this.nodes = nodes;
    this.gatedByName =
        gated.stream().filter(GatedPod::canServe).collect(toMap(GatedPod::name, pod -> pod));
  }

  /** Of the gated pods that can serve and that a slice lists. */
  SortedSet<String> gatedUids() {
    return slices.stream()
        .flatMap(slice -> slice.endpoints().stream())
        .flatMap(pod -> gatedUid(pod).stream())
        .collect(toCollection(TreeSet::new));
  }

  /** Sorted, and each address once, though two slices may list it while it moves between them. */
  List<PoolSpec.Pod> of(ServicePort port, NodeSelector selector) {
    var byAddress = new TreeMap<String, PoolSpec.Pod>();
    for (var slice : slices) {
      for (var target :
          slice.ports().stream()
              .filter(one -> one.name().equals(port.name()) && one.port() != 0)
              .toList()) {
        for (var found : usable(slice, List.of(selector)).toList()) {
          var pod = found.pod();
          var member =
              new PoolSpec.Pod(
                  pod.podName().isEmpty() ? found.address() : pod.podName(),
                  found.address(),
                  target.port(),
                  stateOf(pod),
                  found.node() < 0 ? "" : nodes.nodes().get(found.node()).name(),
                  found.ofNodes(),
                  gatedUid(pod).orElse(""));
          byAddress.merge(
              found.address() + " " + target.port(),
              member,
              BinaryOperator.minBy(comparing(PoolSpec.Pod::state)));
        }
      }
    }
    return List.copyOf(byAddress.values());
  }

  /** The lowest, if pods differ in a named port. 0 while no slice has the port. */
  int targetPortOf(ServicePort port) {
    return slices.stream()
        .flatMap(slice -> slice.ports().stream())
        .filter(one -> one.name().equals(port.name()))
        .mapToInt(EndpointSlice.Port::port)
        .min()
        .orElse(0);
  }

  /** The indexes of the Nodes that they run on. */
  int[] hosts(List<NodeSelector> selectors) {
    return slices.stream()
        .flatMap(slice -> usable(slice, selectors))
        .mapToInt(Located::node)
        .filter(node -> node >= 0)
        .distinct()
        .sorted()
        .toArray();
  }

  private Stream<Located> usable(EndpointSlice slice, List<NodeSelector> selectors) {
    return slice.endpoints().stream()
        .filter(pod -> pod.ready() || pod.terminating() || gatedUid(pod).isPresent())
        .flatMap(pod -> located.computeIfAbsent(pod, this::locate).stream())
        .filter(
            found -> {
              var labels =
                  found.node() < 0
                      ? Map.<String, String>of()
                      : nodes.nodes().get(found.node()).labels();
              return selectors.stream().anyMatch(selector -> selector.matches(labels));
            });
  }

  /** A slice may still list an earlier pod of the same name. */
  private Optional<String> gatedUid(EndpointSlice.Endpoint pod) {
    return Optional.ofNullable(gatedByName.get(pod.podName()))
        .filter(
            gated -> gated.addresses().stream().anyMatch(one -> Addresses.same(one, pod.address())))
        .map(GatedPod::uid);
  }

  /**
   * The address counts before the slice's nodeName, which anyone may write. Empty for a pod on a
   * Node that has gone, or is in another region.
   */
  private Optional<Located> locate(EndpointSlice.Endpoint pod) {
    int named = nodes.indexOf(pod.nodeName());
    if (named < 0 && !pod.nodeName().isEmpty()) {
      return Optional.empty();
    }
    return Ip.parse(pod.address())
        .map(
            ip -> {
              var holder =
                  IntStream.concat(IntStream.of(named), IntStream.range(0, nodes.nodes().size()))
                      .filter(node -> node >= 0 && holds(node, ip))
                      .findFirst();
              return new Located(pod, ip.toString(), holder.orElse(named), holder.isPresent());
            });
  }

  private boolean holds(int node, Ip ip) {
    return rangesByNode.computeIfAbsent(node, this::rangesOf).stream()
        .anyMatch(range -> range.contains(ip));
  }

  /** A pod on the host's network has its Node's address. */
  private List<Cidr> rangesOf(int node) {
    return Stream.concat(
            nodes.nodes().get(node).podCidrs().stream(),
            nodes.all().get(node).internalAddresses().stream())
        .flatMap(text -> Cidr.parseOrHost(text).stream())
        .toList();
  }

  private static MemberState stateOf(EndpointSlice.Endpoint pod) {
    if (!pod.terminating()) {
      return MemberState.SERVING;
    }
    return pod.serving() ? MemberState.DRAINING : MemberState.STOPPING;
  }
}
