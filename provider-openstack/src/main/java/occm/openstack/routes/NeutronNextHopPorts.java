package occm.openstack.routes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.problem.Problem;
import occm.core.route.NextHopPort;
import occm.core.route.Route;
import occm.core.route.Routes;
import occm.openstack.network.Port;
import occm.openstack.network.PortChange;
import occm.openstack.network.PortEditor;

/** The ports that hold the next hops' addresses, as one listing showed them. */
record NeutronNextHopPorts(Map<Ip, Port> ports, boolean pairsSupported, PortEditor editor)
    implements Routes.NextHopPorts {
  @Override
  public Map<Ip, NextHopPort> byAddress() {
    return ports.entrySet().stream()
        .collect(toMap(Map.Entry::getKey, entry -> nextHopPort(entry.getValue())));
  }

  @Override
  public Map<Route, Problem> editPairs(List<Route> add, List<Route> remove) {
    var changes = new LinkedHashMap<Port, List<PortChange>>();
    remove.forEach(
        route ->
            changes
                .computeIfAbsent(portOf(route), _ -> new ArrayList<>())
                .add(new PortChange.RemovePair(route.destination())));
    add.forEach(
        route ->
            changes
                .computeIfAbsent(portOf(route), _ -> new ArrayList<>())
                .add(new PortChange.AddPair(route.destination())));
    var byPort = editor.applyEach(changes);
    var failures = new LinkedHashMap<Route, Problem>();
    Stream.concat(remove.stream(), add.stream())
        .forEach(
            route ->
                Optional.ofNullable(byPort.get(portOf(route).id()))
                    .ifPresent(failure -> failures.put(route, failure.problem())));
    return failures;
  }

  private Port portOf(Route route) {
    return requireNonNull(ports.get(route.nextHop()));
  }

  private NextHopPort nextHopPort(Port port) {
    return new NextHopPort(
        port.id(),
        port.deviceOwner().startsWith("compute:") ? port.deviceId() : "",
        pairsSupported && port.secured(),
        port.allowedAddressPairs().stream()
            .flatMap(pair -> Cidr.parse(pair.ipAddress()).stream())
            .collect(toSet()));
  }
}
