package occm.openstack.regions;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.problem.Problem;
import occm.core.route.Route;
import occm.core.route.Routes;

/**
 * One region's router, without the routes that lead to pods elsewhere. Those match none of the
 * region's Nodes, and would be removed as stale, though an operator made them to join the regions.
 */
final class RegionRoutes implements Routes {
  private final Routes router;
  private final ClusterView cluster;
  private final Predicate<Node> isOwn;

  // A route to a Node of ours stays ours to remove, even if its range is given to a Node elsewhere.
  private final Set<Route> onceOwn = new HashSet<>();

  RegionRoutes(Routes router, ClusterView cluster, Predicate<Node> isOwn) {
    this.router = router;
    this.cluster = cluster;
    this.isOwn = isOwn;
  }

  @Override
  public List<Route> list() {
    var table = router.list();
    var own = new HashSet<Cidr>();
    var elsewhere = new ArrayList<Cidr>();
    for (var node : cluster.nodes()) {
      Collection<Cidr> ranges = isOwn.test(node) ? own : elsewhere;
      node.podCidrs().forEach(text -> Cidr.parse(text).ifPresent(ranges::add));
    }
    onceOwn.retainAll(Set.copyOf(table));
    table.stream().filter(route -> own.contains(route.destination())).forEach(onceOwn::add);
    return table.stream()
        .filter(
            route ->
                onceOwn.contains(route)
                    || elsewhere.stream().noneMatch(route.destination()::contains))
        .toList();
  }

  @Override
  public boolean manages(Node node) {
    return router.manages(node);
  }

  @Override
  public NextHopPorts nextHopPorts(Set<Ip> addresses) {
    return router.nextHopPorts(addresses);
  }

  @Override
  public Map<Route, Problem> add(List<Route> routes) {
    return router.add(routes);
  }

  @Override
  public Map<Route, Problem> remove(List<Route> routes) {
    return router.remove(routes);
  }
}
