package occm.core.route;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.net.Cidr;
import occm.core.net.Ip;

/**
 * The router's routes compared with the Nodes, before any port is read.
 *
 * @param live routes of a Node's pod range through one of its addresses
 * @param stale the other routes that lie wholly inside the cluster's range
 * @param missing pod ranges with no live route
 */
public record RouteAudit(Map<Route, Node> live, List<Route> stale, List<PodRange> missing) {
  public record PodRange(Node node, Cidr range) {}

  public static RouteAudit of(List<Node> nodes, List<Route> table, List<Cidr> clusterCidrs) {
    var byDestination = table.stream().collect(groupingBy(Route::destination));
    var live = new LinkedHashMap<Route, Node>();
    var missing = new ArrayList<PodRange>();
    for (var node : nodes) {
      var own = addresses(node, _ -> true);
      for (var range : podRanges(node)) {
        var routes =
            byDestination.getOrDefault(range, List.of()).stream()
                .filter(route -> own.contains(route.nextHop()))
                .toList();
        routes.forEach(route -> live.putIfAbsent(route, node));
        if (routes.isEmpty()) {
          missing.add(new PodRange(node, range));
        }
      }
    }
    var stale =
        table.stream()
            .filter(
                route -> !live.containsKey(route) && isInside(route.destination(), clusterCidrs))
            .distinct()
            .toList();
    return new RouteAudit(live, stale, missing);
  }

  /** Every address whose port a plan depends on. */
  public Set<Ip> nextHops() {
    return Stream.concat(
            Stream.concat(live.keySet().stream(), stale.stream()).map(Route::nextHop),
            missing.stream().flatMap(gap -> internalIps(gap.node()).stream()))
        .collect(toSet());
  }

  public static boolean isInside(Cidr range, List<Cidr> clusterCidrs) {
    return clusterCidrs.stream().anyMatch(cluster -> cluster.contains(range));
  }

  static List<Cidr> podRanges(Node node) {
    return node.podCidrs().stream().flatMap(text -> Cidr.parse(text).stream()).toList();
  }

  static List<Ip> internalIps(Node node) {
    return addresses(node, NodeAddress.INTERNAL_IP::equals);
  }

  private static List<Ip> addresses(Node node, Predicate<String> ofType) {
    return node.addresses().stream()
        .filter(entry -> ofType.test(entry.type()))
        .flatMap(entry -> Ip.parse(entry.address()).stream())
        .toList();
  }
}
