package occm.e2e.nodes;

import static occm.e2e.NewNode.aNode;
import static occm.e2e.Polling.await;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import occm.e2e.Launch;
import occm.e2e.Testbed;
import occm.sim.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RoutesTest {
  private static final String ONLY_FOREIGN =
      "{\"router\": {\"routes\": [{\"destination\": \"10.244.0.0/15\", \"nexthop\": \"10.0.0.200\"}]}}";

  @RegisterExtension final Testbed bed = new Testbed();

  private String router() {
    return "routers/" + bed.cloud().topology().routerId();
  }

  private List<String> routes() {
    return bed.cloud()
        .tenant()
        .get(NETWORK, router())
        .at("/router/routes")
        .valueStream()
        .map(route -> route.path("destination").asString() + " " + route.path("nexthop").asString())
        .toList();
  }

  private List<String> pairs(Server server) {
    return bed.cloud()
        .tenant()
        .get(NETWORK, "ports/" + server.portIds().getFirst())
        .at("/port/allowed_address_pairs")
        .findValuesAsString("ip_address");
  }

  private List<String> conditions(String node) {
    return bed.kube().nodes().withName(node).get().getStatus().getConditions().stream()
        .map(condition -> condition.getType() + "=" + condition.getStatus())
        .toList();
  }

  private Launch routing() {
    return bed.controller().configured("[Route]", "router-id=" + bed.cloud().topology().routerId());
  }

  @Test
  void podRangesAreRoutedRepairedAndRemovedAndAForeignRouteStays() {
    bed.cloud().tenant().put(NETWORK, router(), ONLY_FOREIGN);
    var servers = new ArrayList<Server>();
    var expected = new ArrayList<>(routes());
    for (int i = 0; i < 3; i++) {
      var server = bed.cloud().servers().add("w" + i);
      var ranges = new String[] {"10.244." + i + ".0/24", "fd44:0:0:" + (i + 1) + "::/64"};
      aNode(server.name()).podCidrs(ranges).createIn(bed.kube());
      expected.addAll(
          List.of(ranges[0] + " " + server.address(), ranges[1] + " " + server.addresses().get(1)));
      servers.add(server);
    }
    routing()
        .configured("[LoadBalancer]", "drift-check-interval=1s")
        .flags(
            "--cluster-cidr=10.244.0.0/16,fd44::/48",
            "--route-reconciliation-period=500ms",
            "--use-service-account-credentials")
        .start();

    await("routed Nodes")
        .untilAsserted(
            () ->
                assertThat(servers)
                    .allSatisfy(
                        server ->
                            assertThat(conditions(server.name()))
                                .containsOnly("Ready=True", "NetworkUnavailable=False")));
    assertThat(routes()).hasSameElementsAs(expected);
    assertThat(pairs(servers.getLast())).containsOnly("10.244.2.0/24", "fd44:0:0:3::/64");

    bed.cloud().tenant().put(NETWORK, router(), ONLY_FOREIGN);
    await("the repair").untilAsserted(() -> assertThat(routes()).hasSameElementsAs(expected));

    var port = "ports/" + servers.getFirst().portIds().getFirst();
    bed.cloud().tenant().put(NETWORK, port, "{\"port\": {\"allowed_address_pairs\": []}}");
    await("the pairs' repair")
        .untilAsserted(() -> assertThat(pairs(servers.getFirst())).hasSize(2));

    bed.kube().nodes().withName("w2").delete();
    await("the removal")
        .untilAsserted(() -> assertThat(routes()).hasSameElementsAs(expected.subList(0, 5)));
    assertThat(pairs(servers.getLast())).isEmpty();
  }

  @Test
  void aRouterWithoutAClusterRangeStopsTheProcess() {
    var process = routing().start().process();
    assertThat(process.awaitExit()).isOne();
    assertThat(process.log()).contains("--cluster-cidr");
  }
}
