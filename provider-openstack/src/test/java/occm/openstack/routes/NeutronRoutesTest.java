package occm.openstack.routes;

import static java.util.stream.Collectors.toSet;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.route.NextHopPort;
import occm.core.route.Route;
import occm.core.route.Routes;
import occm.openstack.SimulatedCloud;
import occm.openstack.api.OpenStackException;
import occm.openstack.network.PortEditor;
import occm.openstack.network.Subnets;
import occm.sim.Fault;
import occm.sim.Simulator;
import occm.sim.model.Quota;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NeutronRoutesTest {
  @AutoClose private final SimulatedCloud cloud = new SimulatedCloud();
  private final Simulator sim = cloud.sim;
  private final Routes routes = routesOf(sim.topology().routerId());

  private Routes routesOf(String routerId) {
    return new NeutronRoutes(
        routerId,
        cloud.session,
        new Subnets(cloud.session, cloud.time),
        new PortEditor(cloud.session, cloud.time, Runnable::run),
        cloud.time);
  }

  private static Route route(String destination, String nextHop) {
    return new Route(Cidr.parse(destination).orElseThrow(), Ip.parse(nextHop).orElseThrow());
  }

  private static List<Route> podRoutes(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> route("10.244." + i + ".0/24", "10.0.0.9"))
        .toList();
  }

  private void setByHand(String destination, String nextHop) {
    sim.tenant()
        .put(
            NETWORK,
            "routers/" + sim.topology().routerId(),
            object(
                "router",
                object("routes", List.of(object("destination", destination, "nexthop", nextHop)))));
  }

  @Test
  void otherPortsOnTheNodesNetworkAreNotRead() {
    var address = Ip.parse(sim.servers().add("ours").address()).orElseThrow();
    sim.settings().pageSize(2);
    routes.nextHopPorts(Set.of(address));
    sim.calls().clear();
    routes.nextHopPorts(Set.of(address));
    int alone = sim.calls().drain().size();

    IntStream.range(0, 10).forEach(i -> sim.servers().add("other-" + i));

    assertThat(routes.nextHopPorts(Set.of(address)).byAddress()).containsOnlyKeys(address);
    assertThat(sim.calls().count()).isEqualTo(alone);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void routesShareAWriteAndAForeignOneStays(boolean atomic) {
    sim.settings().extension("extraroute-atomic", atomic);
    setByHand("172.16.0.0/24", "10.0.0.7");
    assertThat(routes.add(podRoutes(20))).isEmpty();
    assertThat(routes.list()).hasSize(21);
    assertThat(routes.remove(podRoutes(20))).isEmpty();
    assertThat(routes.list()).containsExactly(route("172.16.0.0/24", "10.0.0.7"));
    assertThat(sim.calls().writes())
        .hasSize(2)
        .allMatch(call -> call.path().endsWith("_extraroutes") == atomic);
  }

  @Test
  void withoutTheAtomicCallsAnotherWritersRouteIsNotOverwritten() {
    sim.settings().extension("extraroute-atomic", false);
    var once = new AtomicBoolean();
    sim.beforeWrite(
        _ -> {
          if (!once.getAndSet(true)) {
            setByHand("172.16.0.0/24", "10.0.0.7");
          }
        });
    assertThat(routes.add(podRoutes(1))).isEmpty();
    assertThat(routes.list()).hasSize(2);
  }

  @Test
  void aRouteIsRemovedInTheSpellingInWhichItWasAdded() {
    setByHand("fd44:0:0:1::/64", "fd00:10:0:0:0:0:0:9");
    assertThat(routes.remove(List.of(route("fd44:0:0:1::/64", "fd00:10::9")))).isEmpty();
    assertThat(routes.list()).isEmpty();
  }

  @Test
  void oneRefusedRouteHoldsUpNoOther() {
    var offTheRouter = route("10.244.99.0/24", "192.168.0.1");
    var batch = new ArrayList<>(podRoutes(7));
    batch.add(3, offTheRouter);
    assertThat(routes.add(batch)).containsOnlyKeys(offTheRouter);
    assertThat(routes.list()).hasSize(7);
  }

  @Test
  void aRouterIsFilledToItsLimitInFewCalls() {
    sim.settings().maxRoutes(30);
    assertThat(routes.add(podRoutes(200)).values())
        .hasSize(170)
        .allMatch(problem -> problem.fix().contains("max_routes"));
    assertThat(routes.list()).hasSize(30);
    assertThat(sim.calls().writes()).hasSizeLessThan(17);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRouterIsFilledToItsQuotaInFewCalls(boolean atomic) {
    sim.settings().extension("extraroute-atomic", atomic).quota(Quota.ROUTES, 30);

    assertThat(routes.add(podRoutes(200)).values())
        .hasSize(170)
        .allMatch(problem -> problem.fix().contains("router_route"));
    assertThat(routes.list()).hasSize(30);
    assertThat(sim.calls().writes()).hasSizeLessThan(17);
  }

  @Test
  void aRemovalThatLeavesTheRouterOverALoweredLimitNamesTheLimit() {
    routes.add(podRoutes(5));
    sim.settings().maxRoutes(3);

    assertThat(routes.remove(podRoutes(1)).values())
        .singleElement()
        .matches(problem -> problem.fix().contains("max_routes"));

    sim.settings().maxRoutes(4);
    assertThat(routes.remove(podRoutes(1))).isEmpty();
  }

  @Test
  void nextHopPortsAreThoseOnTheRoutersSubnetsAndADualStackPortIsWrittenOnce() {
    var server =
        sim.servers()
            .add("w", sim.topology().privateNetworkId(), sim.topology().storageNetworkId());
    var ips = server.addresses().stream().map(text -> Ip.parse(text).orElseThrow()).toList();
    var nextHopPorts = routes.nextHopPorts(Set.copyOf(ips));
    assertThat(nextHopPorts.byAddress()).containsOnlyKeys(ips.get(0), ips.get(1));

    var both =
        List.of(
            route("10.244.1.0/24", server.address()),
            route("fd44:0:0:1::/64", server.addresses().get(1)));
    assertThat(nextHopPorts.editPairs(both, List.of())).isEmpty();
    assertThat(routes.nextHopPorts(Set.copyOf(ips)).byAddress().get(ips.getFirst()))
        .isEqualTo(
            new NextHopPort(
                server.portIds().getFirst(),
                server.id(),
                true,
                both.stream().map(Route::destination).collect(toSet())));
    assertThat(sim.calls().writes()).hasSize(1);
  }

  @Test
  void aFailedExtensionListIsAskedForAgain() {
    try (var _ =
        sim.faults().always(call -> call.is("GET", "extensions"), new Fault.GatewayPage(404))) {
      assertThatThrownBy(routes::list).isInstanceOf(OpenStackException.class);
    }
    assertThat(routes.list()).isEmpty();
  }

  @Test
  void aMissingRouterOrExtensionIsNamed() {
    assertThatThrownBy(routesOf("nothing")::list)
        .hasMessageContaining("[Route] router-id")
        .hasMessageContaining("no router nothing");
    sim.settings().extension("extraroute", false).extension("extraroute-atomic", false);
    assertThatThrownBy(routes::list).hasMessageContaining("extraroute");
  }
}
