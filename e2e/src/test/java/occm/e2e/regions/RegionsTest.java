package occm.e2e.regions;

import static java.util.stream.Collectors.toSet;
import static occm.e2e.NewNode.aNode;
import static occm.e2e.NewService.aService;
import static occm.e2e.Polling.await;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.InstantSource;
import java.util.List;
import java.util.stream.Stream;
import occm.e2e.Inventory;
import occm.e2e.Launch;
import occm.e2e.Testbed;
import occm.e2e.neighbours.Kubelets;
import occm.sim.Addressing;
import occm.sim.Fault;
import occm.sim.Server;
import occm.sim.Simulator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two clouds under one controller. Both catalogs call their region RegionOne. */
class RegionsTest {
  private static final String REGION = "loadbalancer.openstack.org/region";

  @RegisterExtension final Testbed bed = new Testbed();
  private final Simulator far =
      new Simulator(
              InstantSource.system(),
              1,
              new Addressing("10.2.0.0/20", "10.3.0.0/20", "198.51.100.0/24"))
          .listen();

  @AfterEach
  void stop() {
    far.close();
  }

  private Launch controller() {
    return bed.controller()
        .configured("[Route]", "router-id=" + bed.cloud().topology().routerId())
        .configured(
            far.cloudConf().replace("[Global]", "[Region \"far\"]"),
            "router-id=" + far.topology().routerId())
        .flags(
            "--cluster-cidr=10.244.0.0/16",
            "--node-monitor-period=500ms",
            "--route-reconciliation-period=500ms",
            "--leader-elect=false");
  }

  private Server join(Simulator cloud, String name, int range) {
    var server = cloud.servers().add(name);
    aNode(name).podCidrs("10.244." + range + ".0/24").createIn(bed.kube());
    return server;
  }

  private static List<String> nextHops(Simulator cloud) {
    return cloud
        .tenant()
        .get(NETWORK, "routers/" + cloud.topology().routerId())
        .at("/router/routes")
        .findValuesAsString("nexthop");
  }

  private static void awaitServed(Simulator cloud, Server... servers) {
    var addresses = Stream.of(servers).map(Server::address).collect(toSet());
    await("members and routes for " + addresses)
        .untilAsserted(
            () -> {
              assertThat(Inventory.of(cloud).pools()).containsExactly(addresses);
              assertThat(nextHops(cloud)).hasSameElementsAs(addresses);
            });
  }

  private List<String> nodeNames() {
    return bed.kube().nodes().list().getItems().stream()
        .map(node -> node.getMetadata().getName())
        .toList();
  }

  @Test
  void bothRegionsAreServedAndAnOutageOfOneCostsNoNodeAndDelaysNothing() {
    var near = bed.cloud();
    Stream.of(near, far).forEach(cloud -> cloud.nodeNetwork().admitNodePorts(true));
    var a = join(near, "a", 0);
    var b = join(far, "b", 1);
    var controller = controller().start().awaitReady();
    assertThat(bed.awaitInitialised("a").getSpec().getProviderID()).isEqualTo(a.providerId());
    assertThat(bed.awaitInitialised("b").getSpec().getProviderID())
        .isEqualTo("openstack://far/" + b.id());
    aService("near").createIn(bed.kube());
    aService("far").annotated(REGION, "far").createIn(bed.kube());
    assertThat(near.carries(bed.awaitAddress("near"), 80)).isTrue();
    assertThat(far.carries(bed.awaitAddress("far"), 80)).isTrue();
    awaitServed(near, a);
    awaitServed(far, b);
    assertThat(controller.get("/metrics", bed.cluster().adminToken()).body())
        .contains(
            "openstack_api_requests_total{region=\"far\"",
            "openstack_api_requests_total{region=\"RegionOne\"",
            "occm_orphans{region=\"far\"",
            "workqueue_depth{name=\"service/far\"}")
        .containsPattern("occm_load_balancer_operating_status\\{.*region=\"far\",service=\"far\"");

    far.faults().always(_ -> true, new Fault.Status(404));
    Kubelets.report(bed.kube(), "b", "Unknown");
    far.calls().clear();
    await("a 404 for the server, in more passes than a deletion takes")
        .until(() -> far.calls().count(call -> call.is("GET", "servers/" + b.id())) >= 10);
    far.faults().clear();

    far.faults().always(_ -> true, new Fault.Hang());
    var c = near.servers().add("c");
    aNode("c").providerId(c.providerId()).podCidrs("10.244.2.0/24").createIn(bed.kube());
    awaitServed(near, a, c);

    controller.close();
    far.faults().clear();
    far.faults().always(_ -> true, new Fault.Outage());
    controller().start().awaitReady();
    near.servers().delete(a.id());
    Kubelets.report(bed.kube(), "a", "Unknown");
    awaitServed(near, c);
    assertThat(nodeNames()).containsExactly("b", "c");

    far.faults().clear();
    bed.deleteService("far");
    assertThat(Inventory.of(far).leftovers()).isEmpty();
  }

  @Test
  void aRejectedLoginInOneRegionStopsTheRolloutButNotTheOtherRegion() {
    aNode("a").providerId(bed.cloud().servers().add("a").providerId()).createIn(bed.kube());

    var controller = controller().configured("[Region \"far\"]", "password=wrong").start();

    bed.awaitInitialised("a");
    controller.process().awaitLog("[Region \"far\"]: The login was rejected");
    assertThat(controller.answers("/healthz")).isTrue();
    assertThat(controller.answers("/healthz?ready")).isFalse();
  }
}
