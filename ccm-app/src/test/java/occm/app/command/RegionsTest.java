package occm.app.command;

import static java.util.stream.Collectors.joining;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.InstantSource;
import java.util.List;
import java.util.stream.Stream;
import occm.sim.Fault;
import occm.sim.Simulator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RegionsTest extends Shell {
  private static final String IN_TWO = "'loadbalancer.openstack.org/region':'two'";

  private final Simulator two = new Simulator(InstantSource.system(), 1).listen();

  @BeforeEach
  void aNodeInEachRegion() {
    configure(two.cloudConf().replace("[Global]", "[Region \"two\"]"));
    node("a");
    var server = two.servers().add("b");
    nodes.add(
        "{'metadata':{'name':'b'},'spec':{'providerID':'openstack://two/%s'},'status':{'conditions':[{'type':'Ready','status':'True'}],'addresses':%s}}"
            .formatted(
                server.id(),
                server.addresses().stream()
                    .map("{'type':'InternalIP','address':'%s'}"::formatted)
                    .toList()));
  }

  @AfterEach
  void stopSecondCloud() {
    two.close();
  }

  private static List<String> rows(JsonNode items, String... fields) {
    return items
        .valueStream()
        .map(
            item ->
                Stream.of(fields)
                    .map(field -> item.path(field).asString(""))
                    .collect(joining(" "))
                    .strip())
        .toList();
  }

  @Test
  void checkTriesEachRegionWithItsOwnNetworksAndClasses() {
    configure(
        "[LoadBalancer]",
        "subnet-id=" + cloud.topology().privateSubnetId(),
        "[LoadBalancerClass \"far\"]",
        "floating-network-id=" + two.topology().publicNetworkId());
    assertThat(rows(run("check", "-o", "json").json().path("checks"), "status", "name", "region"))
        .contains(
            "ok subnet-id RegionOne",
            "failed subnet-id two",
            "ok floating-network-id two",
            "ok node regions");

    configure("[Region \"two\"]", "network-id=" + two.topology().privateNetworkId());
    var outcome = run("check");
    assertThat(outcome.status()).as(outcome.out()).isZero();
    assertThat(outcome.out()).contains("new service in two");
    assertThat(run("check", "--offline", "--rollback").out())
        .contains("Upstream ignores [Region \"two\"]");
  }

  @Test
  void planAndExplainUseEachServicesRegion() {
    service("near", "");
    service("far", IN_TWO);
    service("typo", IN_TWO.replace("two", "tow"));

    var plan = run("plan", "-o", "json").json().path("objects");

    assertThat(rows(plan, "kind", "name", "region"))
        .containsExactly(
            "Node a RegionOne",
            "Service default/far two",
            "Service default/near RegionOne",
            "Service default/typo");
    assertThat(plan.at("/3/errors/0/cause").asString()).contains("RegionOne, two");
    assertThat(run("explain", "far").out())
        .contains("Service default/far in two", "with 1 members");
    assertThat(run("explain", "typo").out()).contains("RegionOne, two");
  }

  @Test
  void aRegionThatCannotBeReadIsAFindingAndHidesNoOther() {
    service("near", "");
    service("far", IN_TWO);
    two.faults().always(_ -> true, new Fault.GatewayPage(404));

    assertThat(rows(run("check", "-o", "json").json().path("checks"), "status", "name", "region"))
        .contains("failed login two", "ok new service RegionOne");
    assertThat(rows(run("plan", "-o", "json").json().path("objects"), "kind", "name"))
        .containsExactly("Node a", "Service default/near", "Region two");
    assertThat(run("explain", "near").out()).contains("Service default/near in RegionOne");
    run("explain", "far").assertRefused("Region two could not be read");
    var orphans = run("orphans");
    assertThat(orphans.status()).isEqualTo(2);
    assertThat(orphans.out()).contains("Region two could not be read");
  }

  @Test
  void orphansAreDeletedInTheirOwnRegions() {
    for (var each : List.of(cloud, two)) {
      var request =
          json(
              "{'floatingip':{'floating_network_id':'%s'}}"
                  .formatted(each.topology().publicNetworkId()));
      var id = each.tenant().post(NETWORK, "floatingips", request).at("/floatingip/id").asString();
      each.tenant()
          .put(
              NETWORK,
              "floatingips/" + id + "/tags",
              json("{'tags':['%s']}".formatted(CLUSTER_TAG)));
    }

    var outcome = run("orphans", "--delete", "--yes", "-o", "json");

    assertThat(rows(outcome.json().path("orphans"), "region", "deleted"))
        .containsExactly("RegionOne true", "two true");
    assertThat(List.of(cloud, two))
        .allMatch(each -> each.tenant().list(NETWORK, "floatingips").isEmpty());
  }

  @Test
  void planShowsBothHalvesOfAMove() {
    var request =
        json(
            "{'loadbalancer':{'name':'kube_service_kubernetes_default_far','vip_subnet_id':'%s','tags':['%s']}}"
                .formatted(two.topology().privateSubnetId(), CLUSTER_TAG));
    var id =
        two.tenant()
            .post(LOAD_BALANCER, "lbaas/loadbalancers", request)
            .at("/loadbalancer/id")
            .asString();
    service(
        "far",
        "'loadbalancer.openstack.org/bound-region':'far-uid/two','loadbalancer.openstack.org/recreate':'%s'"
            .formatted(id));

    assertThat(run("plan").out())
        .containsSubsequence(
            "- in two, delete load balancer " + id, "+ in RegionOne, create load balancer")
        .doesNotContain("finalizer");
    assertThat(two.calls().writes()).isEmpty();
  }

  @Test
  void planShowsANodesRegionAndItsOutOfServiceTaint() {
    configure("[Node]", "out-of-service-after=5m");
    var stopped = two.servers().add("stopped");
    two.servers().stop(stopped.id());
    nodes.add(
        "{'metadata':{'name':'stopped'},'spec':{'providerID':'openstack://two/%s'}}"
            .formatted(stopped.id()));
    nodes.add(
        "{'metadata':{'name':'unplaced'},'spec':{'providerID':'%s'}}"
            .formatted(two.servers().add("unplaced").providerId()));

    assertThat(run("plan").out())
        .containsSubsequence(
            "Node unplaced in two",
            "topology.openstack.org/region=two",
            "Node stopped in two",
            "add the out-of-service taint, once the server has been stopped for 5m");
  }
}
