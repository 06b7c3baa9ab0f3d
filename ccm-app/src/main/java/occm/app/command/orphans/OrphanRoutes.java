package occm.app.command.orphans;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.app.command.access.RegionConnection;
import occm.core.model.Node;
import occm.core.net.Cidr;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.route.NextHopPort;
import occm.core.route.Route;
import occm.core.route.RouteAudit;
import occm.core.route.Routes;
import occm.octavia.inspect.Orphan;
import occm.octavia.inspect.Orphan.Verdict;
import occm.openstack.regions.RegionCluster;

/**
 * The routes of a cluster that is being torn down. A route has no tag, so only a Node or {@code
 * --cluster-cidr} ties it to the cluster.
 *
 * @param departed whether the API server is gone, and with it the Nodes
 */
record OrphanRoutes(RegionConnection region, List<Cidr> clusterCidrs, boolean departed) {
  private record Found(Route route, Orphan orphan) {}

  List<Orphan> find() {
    return search().stream().map(Found::orphan).toList();
  }

  /** Removes those that a new search judges the same. Returns, by ID, why some stay. */
  Map<String, String> delete(List<Orphan> chosen) {
    var left = new HashMap<String, String>();
    try {
      var found = search();
      found.forEach(
          one -> left.put(one.orphan().id(), "A second look showed that it may be wanted."));
      var going = found.stream().filter(one -> chosen.contains(one.orphan())).toList();
      going.forEach(one -> left.remove(one.orphan().id()));
      var router = region.router();
      // An address pair is found through its route, so the route stays until the pair has gone.
      var routes = going.stream().map(Found::route).toList();
      var failures = new HashMap<>(removePairs(router, routes));
      failures.putAll(
          router.remove(routes.stream().filter(route -> !failures.containsKey(route)).toList()));
      failures.forEach((route, problem) -> left.put(idOf(route), problem.message()));
    } catch (ProblemException failure) {
      chosen.forEach(orphan -> left.put(orphan.id(), failure.problem().message()));
    }
    left.keySet().retainAll(chosen.stream().map(Orphan::id).toList());
    return left;
  }

  private static Map<Route, Problem> removePairs(Routes router, List<Route> routes) {
    var ports = router.nextHopPorts(routes.stream().map(Route::nextHop).collect(toSet()));
    var byAddress = ports.byAddress();
    return ports.editPairs(
        List.of(),
        routes.stream()
            .filter(
                route ->
                    Optional.ofNullable(byAddress.get(route.nextHop()))
                        .filter(port -> port.pairs().contains(route.destination()))
                        .isPresent())
            .toList());
  }

  private List<Found> search() {
    var part =
        departed
            ? Optional.<RegionCluster>empty()
            : Optional.of(region.part(region.listOwnCluster()));
    var router = part.map(own -> own.routes(region.router())).orElseGet(region::router);
    var nodes = part.map(own -> own.served().nodes()).orElse(List.of());
    var audit = RouteAudit.of(nodes, table(router), clusterCidrs);
    var ports = router.nextHopPorts(audit.nextHops()).byAddress();
    // The controller makes no route for another provider's Node, or outside --cluster-cidr.
    var live =
        audit.live().entrySet().stream()
            .filter(entry -> router.manages(entry.getValue()))
            .map(Map.Entry::getKey)
            .filter(
                route ->
                    clusterCidrs.isEmpty()
                        || RouteAudit.isInside(route.destination(), clusterCidrs));
    return Stream.concat(live, audit.stale().stream())
        .sorted(comparing(OrphanRoutes::idOf))
        .map(
            route ->
                judge(
                    route,
                    Optional.ofNullable(audit.live().get(route)),
                    Optional.ofNullable(ports.get(route.nextHop()))))
        .toList();
  }

  /** An installer may have deleted the router already. */
  private static List<Route> table(Routes router) {
    try {
      return router.list();
    } catch (ProblemException failure) {
      if (failure.problem().reason() != Reason.ROUTER_NOT_FOUND) {
        throw failure;
      }
      return List.of();
    }
  }

  private static Found judge(Route route, Optional<Node> node, Optional<NextHopPort> port) {
    boolean proved = port.isEmpty() || node.filter(port.get()::mayBelongTo).isPresent();
    var why =
        node.map(own -> "it leads to the pods of Node " + own.name())
            .orElse(
                "it lies inside --cluster-cidr" + (proved ? ", and no port has its next hop" : ""));
    return new Found(
        route,
        new Orphan(
            Orphan.Kind.ROUTE,
            idOf(route),
            route.toString(),
            proved ? Verdict.PROVED : Verdict.DOUBTFUL,
            proved ? why : why + ", but its next hop may be another cluster's server"));
  }

  private static String idOf(Route route) {
    return route.destination() + "@" + route.nextHop();
  }
}
