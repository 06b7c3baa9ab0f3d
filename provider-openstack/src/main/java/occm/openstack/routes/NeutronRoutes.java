package occm.openstack.routes;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import occm.core.model.Node;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.route.Route;
import occm.core.route.Routes;
import occm.core.time.Timekeeper;
import occm.openstack.api.OpenStack;
import occm.openstack.api.OpenStackException;
import occm.openstack.instances.ProviderId;
import occm.openstack.network.Extensions;
import occm.openstack.network.Port;
import occm.openstack.network.PortEditor;
import occm.openstack.network.Ports;
import occm.openstack.network.Router.ExtraRoute;
import occm.openstack.network.RouterEditor;
import occm.openstack.network.Subnets;

/** The extra routes of one Neutron router. */
public final class NeutronRoutes implements Routes {
  // By Neutron's name for the fault. After Epoxy, the quota replaces the setting.
  private static final Map<String, String> LIMITS =
      Map.of(
          "RoutesExhausted",
          "Neutron's max_routes",
          "OverQuota",
          "the project's quota router_route");

  private final String routerId;
  private final Extensions extensions;
  private final RouterEditor router;
  private final Ports ports;
  private final Subnets subnets;
  private final PortEditor editor;

  public NeutronRoutes(
      String routerId, OpenStack cloud, Subnets subnets, PortEditor editor, Timekeeper time) {
    this.routerId = routerId;
    this.extensions = new Extensions(cloud, time);
    this.router = new RouterEditor(cloud, extensions, routerId);
    this.ports = new Ports(cloud);
    this.subnets = subnets;
    this.editor = editor;
  }

  @Override
  public boolean manages(Node node) {
    return !(ProviderId.parse(node.providerId()) instanceof ProviderId.Foreign);
  }

  @Override
  public List<Route> list() {
    return router.read().routes().stream().flatMap(listed -> parse(listed).stream()).toList();
  }

  @Override
  public NextHopPorts nextHopPorts(Set<Ip> addresses) {
    var subnetIds = new HashSet<String>();
    var networkIds = new TreeSet<String>();
    for (var leg : addresses.isEmpty() ? List.<Port>of() : ports.ofDevices(List.of(routerId))) {
      for (var fixed : leg.fixedIps()) {
        if (subnets
            .find(fixed.subnetId())
            .map(subnet -> addresses.stream().anyMatch(subnet::contains))
            .orElse(true)) {
          subnetIds.add(fixed.subnetId());
          networkIds.add(leg.networkId());
        }
      }
    }
    var byAddress = new HashMap<Ip, Port>();
    for (var port : ports.withAddresses(networkIds, addresses)) {
      port.fixedIps().stream()
          .filter(fixed -> subnetIds.contains(fixed.subnetId()))
          .flatMap(fixed -> fixed.ip().stream())
          .filter(addresses::contains)
          .forEach(ip -> byAddress.put(ip, port));
    }
    return new NeutronNextHopPorts(byAddress, extensions.has("allowed-address-pairs"), editor);
  }

  @Override
  public Map<Route, Problem> add(List<Route> routes) {
    var failures = new LinkedHashMap<Route, Problem>();
    var batches = new ArrayDeque<>(List.of(routes));
    while (!batches.isEmpty()) {
      var batch = batches.removeFirst();
      try {
        router.add(
            batch.stream()
                .map(
                    route ->
                        new ExtraRoute(route.destination().toString(), route.nextHop().toString()))
                .toList());
      } catch (ProblemException failure) {
        // Neutron refuses a whole batch for one bad route, or for the first one over its limit.
        if (isRefusedContent(failure) && batch.size() > 1) {
          batches.addFirst(batch.subList(batch.size() / 2, batch.size()));
          batches.addFirst(batch.subList(0, batch.size() / 2));
        } else {
          batch.forEach(route -> failures.put(route, explain(failure)));
          if (!isRefusedContent(failure) || isFull(failure)) {
            batches.forEach(rest -> rest.forEach(route -> failures.put(route, explain(failure))));
            batches.clear();
          }
        }
      }
    }
    return failures;
  }

  @Override
  public Map<Route, Problem> remove(List<Route> routes) {
    var unwanted = Set.copyOf(routes);
    try {
      router.remove(listed -> parse(listed).filter(unwanted::contains).isPresent());
      return Map.of();
    } catch (ProblemException failure) {
      return unwanted.stream().collect(toMap(route -> route, _ -> explain(failure)));
    }
  }

  private static boolean isRefusedContent(ProblemException failure) {
    return isFull(failure)
        || (failure instanceof OpenStackException refusal && refusal.status() == 400);
  }

  private static boolean isFull(ProblemException failure) {
    return limitPassed(failure).isPresent();
  }

  private static Optional<String> limitPassed(ProblemException failure) {
    return failure instanceof OpenStackException refusal
        ? Optional.ofNullable(LIMITS.get(refusal.faultType()))
        : Optional.empty();
  }

  private static Problem explain(ProblemException failure) {
    var problem = failure.problem();
    return limitPassed(failure)
        .map(
            limit ->
                new Problem(
                    problem.reason(),
                    problem.cause(),
                    "Remove routes that the router no longer needs, or ask the cloud's operator to raise %s."
                        .formatted(limit)))
        .orElse(problem);
  }

  private static Optional<Route> parse(ExtraRoute listed) {
    return Cidr.parse(listed.destination())
        .flatMap(destination -> Ip.parse(listed.nexthop()).map(hop -> new Route(destination, hop)));
  }
}
