package occm.octavia.scenario;

import static java.util.stream.Collectors.joining;
import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.model.Quota;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Projects that others share, quotas that many Services wait for, and oversized Services. */
class LoadTest extends LoadBalancerScenario {
  private static final int BEYOND_A_LIST = 1_100;

  private void createServices(int count) {
    IntStream.range(0, count).forEach(index -> kube.create(aService("web-" + index)));
    settle();
  }

  private List<String> callsOf(Runnable change) {
    cloud.calls().clear();
    change.run();
    // The number of polls follows the time that earlier updates took.
    return cloud.calls().all().stream()
        .filter(call -> !call.query().contains("provisioning_status="))
        .map(call -> call.method() + " " + call.path().replaceAll("[0-9a-f-]{36}", "*"))
        .sorted()
        .toList();
  }

  private void addAndRemoveNode() {
    cluster.addNode("c");
    cluster.runSeconds(10);
    kube.deleteNode("c");
    cluster.runSeconds(10);
  }

  private void addForeignFloatingIps() {
    var network =
        cloud
            .admin()
            .post(NETWORK, "networks", "{\"network\":{\"router:external\":true}}")
            .at("/network/id")
            .asString();
    cloud
        .admin()
        .post(
            NETWORK,
            "subnets",
            "{\"subnet\":{\"network_id\":\"%s\",\"cidr\":\"198.18.0.0/16\",\"ip_version\":4}}"
                .formatted(network));
    for (int i = 0; i < BEYOND_A_LIST; i++) {
      neutron("floatingips", "{'floatingip':{'floating_network_id':'%s'}}".formatted(network));
    }
  }

  @Test
  void foreignFloatingIpsAndPortsAddNoCallToAChangeOrADriftCheck() {
    cloud.settings().pageSize(100);
    cluster.configure("manage-security-groups=true");
    createServices(3);
    // The first change also fills the caches.
    addAndRemoveNode();
    var change = callsOf(this::addAndRemoveNode);
    cluster.runSeconds(DRIFT_CHECK);
    var idle = callsOf(() -> cluster.runSeconds(DRIFT_CHECK));

    addForeignFloatingIps();
    IntStream.range(0, 300)
        .forEach(
            _ ->
                neutron("ports", "{'port':{'network_id':'%s'}}".formatted(ids.privateNetworkId())));
    cluster.runSeconds(DRIFT_CHECK);

    assertThat(callsOf(() -> cluster.runSeconds(DRIFT_CHECK))).isEqualTo(idle);
    assertThat(callsOf(this::addAndRemoveNode)).isEqualTo(change);
    edit("web-0", web -> web.with("connection-limit", "9"));
    assertThat(cloud.calls().matching(call -> call.is("GET", "floatingips")))
        .isNotEmpty()
        .allMatch(call -> call.query().contains("tags-any="));
  }

  @Test
  void driftIsStillRepairedInAProjectTooLargeToList() {
    createServices(2);
    var own = floatingIps().getFirst();
    var listener = text(octavia("listeners").getFirst(), "id");
    addForeignFloatingIps();
    for (int i = 0; i < BEYOND_A_LIST; i++) {
      cloud
          .tenant()
          .post(
              LOAD_BALANCER,
              "lbaas/loadbalancers",
              "{\"loadbalancer\":{\"vip_subnet_id\":\"%s\"}}".formatted(ids.privateSubnetId()));
    }
    cloud
        .tenant()
        .put(NETWORK, "floatingips/" + text(own, "id"), "{\"floatingip\":{\"port_id\":null}}");
    byHand("DELETE", "listeners/" + listener, "");

    cluster.runSeconds(DRIFT_CHECK + 20);

    assertServes("web-0");
    assertServes("web-1");
    assertThat(callsOf(() -> cluster.runSeconds(DRIFT_CHECK)))
        .hasSizeLessThan(12)
        .allMatch(call -> call.startsWith("GET"));
  }

  @Test
  void aServerThatLeftWhileNoControllerRanLosesTheGroup() {
    cluster.configure("manage-security-groups=true");
    createServices(2);
    cluster.stop();
    kube.deleteNode("a");

    settle();

    assertThat(strings(port(a), "security_groups"))
        .doesNotContainAnyElementsOf(rows(groups(), "id"));
  }

  @ParameterizedTest
  @EnumSource(names = {"LOAD_BALANCERS", "FLOATING_IPS"})
  void oneServiceProbesAFullQuotaAndTheRestFollowAtOnce(Quota quota) {
    cloud.settings().quota(quota, 5);
    createServices(60);
    cluster.runSeconds(DRIFT_CHECK * 2 + 10);
    var names = IntStream.range(0, 60).mapToObj(index -> "web-" + index).toList();
    assertThat(names).filteredOn(name -> condition(name).equals("False QuotaExceeded")).hasSize(55);

    assertThat(callsOf(() -> cluster.runSeconds(60)))
        .as("four probes")
        .hasSizeLessThanOrEqualTo(4 * 14);

    cloud.settings().quota(quota, -1);
    cluster.runSeconds(45);
    names.forEach(this::assertServes);
  }

  @Test
  void aServiceThatWaitsForAQuotaCanBeEditedAndDeleted() {
    cloud.settings().quota(Quota.LOAD_BALANCERS, 0);
    createServices(3);

    kube.edit("web-1", web -> web.with("connection-limit", "lots"));
    kube.delete("web-2");
    cluster.runSeconds(2);

    assertThat(condition("web-1")).isEqualTo("False InvalidSetting");
    assertThat(kube.find("web-2")).isEmpty();
  }

  @Test
  void annotationsThatLeaveNoRoomForOursAreRefusedBeforeAnyWrite() {
    assertNoWrites(() -> create(aService("web").with("example.com/notes", "x".repeat(262_000))));
    assertThat(condition("web")).isEqualTo("False AnnotationsTooLarge");

    edit("web", web -> web.with("example.com/notes", "x".repeat(250_000)));
    assertServes("web");
  }

  @Test
  void tooManyTagsAreRefusedWithTheLimit() {
    Function<Integer, String> tags =
        count -> IntStream.range(0, count).mapToObj(i -> "t".repeat(250) + i).collect(joining(","));
    assertNoWrites(() -> create(aService("web").with("load-balancer-tags", tags.apply(560))));
    assertThat(explanation("web"))
        .contains("load-balancer-tags", "at most 100 tags")
        .hasSizeLessThan(500);

    edit("web", web -> web.with("load-balancer-tags", tags.apply(100)));
    assertServes("web");
  }

  @Test
  void thousandsOfMisspeltAnnotationsGiveTenSuggestionsAndStillGuardARestriction() {
    var service = aService("web").with("zz-internal", "true");
    IntStream.range(0, 4500).forEach(index -> service.with("conection-limit-" + index, "1"));

    assertNoWrites(() -> create(service));

    assertThat(condition("web")).isEqualTo("False LoadBalancerRestrictionMisspelt");
    assertThat(kube.events)
        .filteredOn(event -> event.reason().equals("LoadBalancerAnnotationUnknown"))
        .hasSize(11);
  }
}
