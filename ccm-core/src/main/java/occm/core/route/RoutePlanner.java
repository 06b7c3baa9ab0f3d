package occm.core.route;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import occm.core.model.Node;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.route.RouteStep.Action;

/** Decides which routes and address pairs to add and remove. */
public final class RoutePlanner {
  /**
   * Everything that a plan depends on.
   *
   * @param onceLive routes that matched a Node earlier; if one is stale now, the Node changed, so
   *     it is not drift
   */
  public record Input(
      List<Node> nodes,
      Predicate<Node> managed,
      List<Cidr> clusterCidrs,
      RouteAudit audit,
      Map<Ip, NextHopPort> nextHopPorts,
      Set<Route> onceLive) {}

  private record Pair(String portId, Cidr range) {}

  private final Input input;
  private final Map<Cidr, Node> claimants = new HashMap<>();
  private final Set<Cidr> movedInKubernetes;
  private final Set<Pair> wantedPairs = new HashSet<>();
  private final List<RouteStep> steps = new ArrayList<>();
  private final Map<Node, Problem> unroutable = new LinkedHashMap<>();

  private RoutePlanner(Input input) {
    this.input = input;
    input
        .nodes()
        .forEach(
            node ->
                RouteAudit.podRanges(node).forEach(range -> claimants.putIfAbsent(range, node)));
    this.movedInKubernetes =
        input.audit().stale().stream()
            .filter(input.onceLive()::contains)
            .map(Route::destination)
            .collect(toSet());
  }

  public static RoutePlan plan(Input input) {
    return new RoutePlanner(input).plan();
  }

  private RoutePlan plan() {
    var holders = new HashMap<Cidr, Node>();
    input
        .audit()
        .live()
        .forEach(
            (route, node) -> {
              holders.put(route.destination(), node);
              wantPair(route, node);
            });
    input.audit().missing().stream()
        .filter(gap -> input.managed().test(gap.node()))
        .forEach(gap -> add(gap.node(), gap.range(), holders));
    input.audit().stale().forEach(this::remove);
    steps.sort(comparing(RouteStep::action));
    return new RoutePlan(List.copyOf(steps), unroutable);
  }

  private void add(Node node, Cidr range, Map<Cidr, Node> holders) {
    var holder = holders.get(range);
    var nextHop =
        RouteAudit.internalIps(node).stream()
            .filter(
                ip ->
                    ip.family() == range.family()
                        && nextHopPort(ip).filter(port -> port.mayBelongTo(node)).isPresent())
            .findFirst();
    if (!RouteAudit.isInside(range, input.clusterCidrs())) {
      refuse(
          node,
          "The pod range %s lies outside --cluster-cidr %s, so it is not routed."
              .formatted(range, input.clusterCidrs()),
          "Make --cluster-cidr cover every Node's pod ranges.");
    } else if (holder != null) {
      refuse(
          node,
          "The pod range %s is already routed to Node %s.".formatted(range, holder.name()),
          "Give each Node a range of its own. A Node's ranges cannot be edited, so delete this one and let its kubelet register it again.");
    } else if (RouteAudit.internalIps(node).stream()
        .noneMatch(ip -> ip.family() == range.family())) {
      refuse(
          node,
          "The Node has no %s InternalIP, so %s is not routed.".formatted(range.family(), range),
          "Give its server such an address, and check that the kubelet's --node-ip, ipv6-support-disabled and the other [Networking] keys do not leave it out.");
    } else if (nextHop.isEmpty()) {
      refuse(
          node,
          "No %s InternalIP of the Node is on a port of its server on the router's subnets, so %s is not routed."
              .formatted(range.family(), range),
          "Attach the Node's subnet to the router in [Route] router-id.");
    } else {
      var route = new Route(range, nextHop.get());
      holders.put(range, node);
      step(Action.ADD_ROUTE, route, Optional.of(node));
      wantPair(route, node);
    }
  }

  private void wantPair(Route route, Node node) {
    nextHopPort(route.nextHop())
        .ifPresent(
            port -> {
              boolean first = wantedPairs.add(new Pair(port.portId(), route.destination()));
              if (first
                  && port.blocks(route.destination())
                  && port.mayBelongTo(node)
                  && input.managed().test(node)
                  && RouteAudit.isInside(route.destination(), input.clusterCidrs())) {
                step(Action.ADD_PAIR, route, Optional.of(node));
              }
            });
  }

  private void remove(Route route) {
    var node = Optional.ofNullable(claimants.get(route.destination()));
    nextHopPort(route.nextHop())
        .filter(port -> port.pairs().contains(route.destination()))
        .filter(port -> !wantedPairs.contains(new Pair(port.portId(), route.destination())))
        .ifPresent(_ -> step(Action.REMOVE_PAIR, route, node));
    step(Action.REMOVE_ROUTE, route, node);
  }

  // A step repairs drift if the Node's condition says that it was fully routed before. The
  // condition survives a restart.
  private void step(Action action, Route route, Optional<Node> node) {
    boolean repair =
        node.filter(NetworkCondition.ROUTED::isOn).isPresent()
            && !movedInKubernetes.contains(route.destination());
    steps.add(new RouteStep(action, route, node, repair));
  }

  private void refuse(Node node, String cause, String fix) {
    unroutable.putIfAbsent(node, new Problem(Reason.FAILED_TO_CREATE_ROUTE, cause, fix));
  }

  private Optional<NextHopPort> nextHopPort(Ip address) {
    return Optional.ofNullable(input.nextHopPorts().get(address));
  }
}
