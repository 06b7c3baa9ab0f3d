package occm.openstack.routes;

import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import occm.core.model.Node;
import occm.core.rig.ApiServer;
import occm.core.rig.NodeDraft;
import occm.core.route.NetworkCondition;
import occm.core.safety.Mode;
import occm.openstack.SimulatedCluster;
import occm.sim.Simulator;
import occm.sim.model.Quota;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

/** Each test provokes a message about routes, does what it says, and sees the problem go. */
class RouteAdviceTest {
  @AutoClose private final SimulatedCluster cluster = new SimulatedCluster();
  private final Simulator sim = cluster.sim;
  private final ApiServer kube = cluster.kube;

  private void join(String name, String podRange, String... networkIds) {
    cluster.join(name, networkIds);
    kube.editNode(name, node -> node.podCidrs(podRange));
  }

  private void joinThree() {
    IntStream.rangeClosed(1, 3).forEach(i -> join("w" + i, "10.244." + i + ".0/24"));
  }

  private List<String> routedNodes() {
    return kube.nodes().stream().filter(NetworkCondition.ROUTED::isOn).map(Node::name).toList();
  }

  private void expectAllRouted() {
    cluster.expectNoWarning();
    assertThat(routedNodes()).isEqualTo(kube.nodeNames());
    assertThat(cluster.routes().list())
        .extracting(route -> route.destination().toString())
        .containsExactlyInAnyOrderElementsOf(
            kube.nodes().stream().flatMap(node -> node.podCidrs().stream()).toList());
  }

  private void editRouter(String action, ObjectNode body) {
    sim.tenant().put(NETWORK, "routers/" + sim.topology().routerId() + action, body);
  }

  private void setRoutes(ObjectNode... routes) {
    editRouter("", object("router", object("routes", List.of(routes))));
  }

  private void limit(String name, int routes) {
    if (name.equals("max_routes")) {
      sim.settings().maxRoutes(routes);
    } else {
      sim.settings().quota(Quota.ROUTES, routes);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"router_route", "max_routes"})
  void withALimitOneTooSmallTheNodesThatFitAreRoutedAndTheLastOnceItIsRaised(String name) {
    limit(name, 2);
    joinThree();

    cluster.expectWarning("FailedToCreateRoute w3", "raise", name);
    assertThat(routedNodes()).containsExactly("w1", "w2");

    limit(name, 3);
    expectAllRouted();
  }

  @Test
  void removingAnotherRouteMakesRoomOnAFullRouter() {
    limit("router_route", 3);
    setRoutes(object("destination", "172.16.0.0/24", "nexthop", "10.0.0.200"));
    joinThree();
    cluster.expectWarning("FailedToCreateRoute w3", "Remove routes");

    editRouter(
        "/remove_extraroutes",
        object(
            "router",
            object(
                "routes",
                List.of(object("destination", "172.16.0.0/24", "nexthop", "10.0.0.200")))));
    expectAllRouted();
  }

  @Test
  void aWiderClusterCidrRoutesARangeThatLayOutside() {
    join("w", "10.245.0.0/24");
    cluster.expectWarning("FailedToCreateRoute w", "Make --cluster-cidr cover");

    cluster.clusterCidr = "10.244.0.0/15";
    cluster.restart();
    expectAllRouted();
  }

  @Test
  void aWiderClusterCidrAdoptsARouteThatLayOutside() {
    join("w", "10.244.1.0/24");
    cluster.settle();
    cluster.clusterCidr = "10.244.0.0/24";
    cluster.restart();
    cluster.expectWarning("RouteOutsideClusterCIDR w", "Make --cluster-cidr cover");

    cluster.clusterCidr = "10.244.0.0/16";
    cluster.restart();
    expectAllRouted();
  }

  @Test
  void aNodeThatRegistersAgainWithARangeOfItsOwnIsRouted() {
    join("w1", "10.244.1.0/24");
    join("w2", "10.244.1.0/24");
    cluster.expectWarning("FailedToCreateRoute w2", "a range of its own", "register");

    kube.deleteNode("w2");
    kube.put(NodeDraft.aNewNode("w2").uid("second").podCidrs("10.244.2.0/24"));
    expectAllRouted();
  }

  @Test
  void attachingTheNodesSubnetToTheRouterRoutesIt() {
    join("w", "10.244.1.0/24", sim.topology().storageNetworkId());
    cluster.expectWarning("FailedToCreateRoute w", "Attach the Node's subnet");

    editRouter("/add_router_interface", object("subnet_id", sim.topology().storageSubnetId()));
    expectAllRouted();
  }

  @Test
  void aNodeWithNoAddressOfItsRangesFamilyIsNotToldToAttachASubnet() {
    cluster.clusterCidr = "fd44::/48";
    cluster.restart();
    join("w", "fd44:0:0:1::/64");
    cluster.expectWarning(
        "FailedToCreateRoute w", "has no IPv6 InternalIP", "ipv6-support-disabled");

    cluster.ipv6Disabled = false;
    cluster.restart();
    expectAllRouted();
  }

  @Test
  void repairModeEndsReportedDrift() {
    join("w", "10.244.1.0/24");
    cluster.settle();
    cluster.mode = Mode.REPORT;
    setRoutes();
    cluster.expectWarning("DriftDetected w", "Set it to repair");

    cluster.mode = Mode.REPAIR;
    expectAllRouted();
  }

  @Test
  void aCorrectedRouterIdRoutesTheNodes() {
    cluster.routerId = "typo";
    cluster.restart();
    join("w", "10.244.1.0/24");
    cluster.settle();
    assertThatThrownBy(cluster.routes()::list).hasMessageContaining("Correct [Route] router-id");
    assertThat(routedNodes()).isEmpty();

    cluster.routerId = sim.topology().routerId();
    cluster.restart();
    expectAllRouted();
  }
}
