package occm.core.route;

import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import occm.core.model.Node;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.problem.Problem;
import occm.core.problem.Reason;

/** A router and its next-hop ports in memory. */
final class MemoryRouter implements Routes, Routes.NextHopPorts {
  /** Simulates a crash of the process. */
  static final class Crash extends RuntimeException {}

  final Set<Route> table = new LinkedHashSet<>();
  final Map<Ip, NextHopPort> ports = new HashMap<>();
  final Set<String> refusing = new HashSet<>();
  int writes;
  int portReads;
  int crashAfterWrite = -1;
  boolean hadTwoNextHops;

  /** Reads {@code 10.244.0.0/24>10.0.0.5}. */
  static Route route(String text) {
    var parts = text.split(">");
    return new Route(Cidr.parse(parts[0]).orElseThrow(), Ip.parse(parts[1]).orElseThrow());
  }

  void plug(String server, boolean filtered, String... addresses) {
    var port = new NextHopPort("port-" + addresses[0], server, filtered, new HashSet<>());
    Stream.of(addresses).forEach(address -> ports.put(Ip.parse(address).orElseThrow(), port));
  }

  Set<Cidr> pairsAt(String address) {
    return ports.get(Ip.parse(address).orElseThrow()).pairs();
  }

  List<String> routes() {
    return table.stream()
        .map(route -> route.destination() + ">" + route.nextHop())
        .sorted()
        .toList();
  }

  List<String> pairs() {
    return ports.values().stream()
        .flatMap(port -> port.pairs().stream().map(pair -> pair + "@" + port.portId()))
        .distinct()
        .sorted()
        .toList();
  }

  @Override
  public boolean manages(Node node) {
    return !node.providerId().startsWith("other:");
  }

  @Override
  public List<Route> list() {
    return List.copyOf(table);
  }

  @Override
  public Map<Ip, NextHopPort> byAddress() {
    return ports;
  }

  @Override
  public NextHopPorts nextHopPorts(Set<Ip> addresses) {
    portReads++;
    return this;
  }

  @Override
  public Map<Route, Problem> add(List<Route> routes) {
    return write(
        "add",
        routes,
        route -> {
          hadTwoNextHops |=
              table.stream().anyMatch(other -> other.destination().equals(route.destination()));
          table.add(route);
        });
  }

  @Override
  public Map<Route, Problem> remove(List<Route> routes) {
    return write("remove", routes, table::remove);
  }

  @Override
  public Map<Route, Problem> editPairs(List<Route> add, List<Route> remove) {
    return add.isEmpty()
        ? write(
            "pairs",
            remove,
            route -> ports.get(route.nextHop()).pairs().remove(route.destination()))
        : write("pairs", add, route -> ports.get(route.nextHop()).pairs().add(route.destination()));
  }

  private Map<Route, Problem> write(String kind, List<Route> routes, Consumer<Route> change) {
    writes++;
    if (refusing.contains(kind)) {
      return routes.stream()
          .collect(toMap(route -> route, _ -> new Problem(Reason.OPEN_STACK_REFUSED, "No.", "")));
    }
    routes.forEach(change);
    if (writes == crashAfterWrite) {
      throw new Crash();
    }
    return Map.of();
  }
}
