package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.core.safety.Mode;
import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.Fault;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DriftTest extends LoadBalancerScenario {
  @BeforeEach
  void manageEverything() {
    cluster.configure("create-monitor=true", "manage-security-groups=true");
  }

  private List<Object> shape() {
    return List.of(
        rows(octavia("listeners"), "name", "protocol_port", "connection_limit", "allowed_cidrs/0"),
        rows(octavia("pools"), "name", "lb_algorithm"),
        rows(members(), "name", "address", "monitor_port").stream().sorted().toList(),
        rows(octavia("healthmonitors"), "name", "delay"),
        rows(floatingIps(), "floating_ip_address", "port_id"),
        rows(groups().getFirst().path("security_group_rules"), "port_range_min"),
        strings(port(a), "security_groups").contains(text(groups().getFirst(), "id")));
  }

  private void tamper(String how) {
    var pool = "pools/" + text(only("pools"), "id");
    var listener = "listeners/" + text(only("listeners"), "id");
    var monitor = "healthmonitors/" + text(only("healthmonitors"), "id");
    var member = pool + "/members/" + text(members().getFirst(), "id");
    var neutron = cloud.tenant();
    switch (how) {
      case "listener deleted" -> byHand("DELETE", listener, "");
      case "listener opened" ->
          byHand("PUT", listener, "{'listener':{'allowed_cidrs':[],'connection_limit':5}}");
      case "pool deleted" -> byHand("DELETE", pool, "");
      case "pool edited" -> byHand("PUT", pool, "{'pool':{'lb_algorithm':'SOURCE_IP'}}");
      case "member deleted" -> byHand("DELETE", member, "");
      case "member edited" -> byHand("PUT", member, "{'member':{'monitor_port':1}}");
      case "monitor deleted" -> byHand("DELETE", monitor, "");
      case "monitor edited" -> byHand("PUT", monitor, "{'healthmonitor':{'delay':50}}");
      case "rule deleted" ->
          neutron.delete(
              NETWORK,
              "security-group-rules/" + text(groups().getFirst(), "security_group_rules/0/id"));
      case "group taken off" ->
          neutron.put(
              NETWORK, "ports/" + a.portIds().getFirst(), "{\"port\":{\"security_groups\":[]}}");
      default ->
          neutron.put(
              NETWORK,
              "floatingips/" + text(only("floatingips"), "id"),
              "{\"floatingip\":{\"port_id\":null}}");
    }
  }

  static Stream<String> edits() {
    return Stream.of(
        "listener deleted",
        "listener opened",
        "pool deleted",
        "pool edited",
        "member deleted",
        "member edited",
        "monitor deleted",
        "monitor edited",
        "rule deleted",
        "group taken off",
        "floating IP detached");
  }

  @ParameterizedTest
  @MethodSource("edits")
  void anEditByHandIsUndoneAtTheNextCheck(String how) {
    create(aService("web").from("192.0.2.0/24"));
    var intact = shape();
    tamper(how);
    assertThat(shape()).isNotEqualTo(intact);

    cluster.runSeconds(DRIFT_CHECK);

    assertThat(shape()).isEqualTo(intact);
    assertThat(kube.message("DriftRepaired")).startsWith("The cloud differed");
    assertThat(cluster.controller().meters.find("occm_drift_repairs").counters()).isNotEmpty();
  }

  @ParameterizedTest
  @MethodSource("edits")
  void inReportModeItIsOnlyReported(String how) {
    cluster.mode = Mode.REPORT;
    create(aService("web").from("192.0.2.0/24"));
    tamper(how);

    assertNoWrites(() -> cluster.runSeconds(2 * DRIFT_CHECK));

    assertThat(kube.reasons()).containsOnlyOnce("DriftDetected");
    assertThat(kube.get("web").condition().orElseThrow().reason()).isEqualTo("DriftDetected");
  }

  @Test
  void reportModeTellsAnEditFromDriftAfterARestart() {
    create(aService("web").with("mode", "report"));
    tamper("monitor deleted");
    cluster.stop();
    cluster.addNode("c");
    settle();
    assertThat(members()).hasSize(3);
    assertThat(octavia("healthmonitors")).isEmpty();

    cluster.stop();
    edit("web", web -> web.tcp(80, 443));
    assertThat(octavia("listeners")).hasSize(2);
  }

  @Test
  void pausedWritesNothingUntilItIsLifted() {
    create(aService("web"));
    create(aService("old"));
    cluster.mode = Mode.PAUSED;

    assertNoWrites(
        () -> {
          cluster.addNode("c");
          create(aService("new"));
          delete("old");
        });
    assertThat(kube.get("web").condition().orElseThrow().reason()).isEqualTo("Paused");

    cluster.mode = Mode.REPAIR;
    settle();
    assertThat(members()).hasSize(6);
    assertThat(kube.find("old")).isEmpty();
  }

  @Test
  void anIntervalOfZeroTurnsTheCheckOff() {
    cluster.configure("drift-check-interval=0");
    create(aService("web"));
    cloud.calls().clear();

    cluster.runSeconds(3600);

    assertThat(cloud.calls().all()).isEmpty();
  }

  @Test
  void anOutageLeavesAServiceReady() {
    create(aService("web"));
    cloud.faults().always(_ -> true, new Fault.GatewayPage(404));

    cluster.runSeconds(5 * DRIFT_CHECK);

    assertThat(kube.get("web").condition().orElseThrow().reason()).isEqualTo("Ready");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDeletedLoadBalancerIsRebuiltOnItsAddressAfterTwoChecks(boolean internal) {
    create(internal ? aService("web").internal() : aService("web"));
    var address = address("web");
    byHand("DELETE", "loadbalancers/" + idOf("web") + "?cascade=true", "");

    assertNoWrites(() -> cluster.runSeconds(2 * DRIFT_CHECK));
    cluster.runSeconds(DRIFT_CHECK);

    assertThat(idOf("web")).isEqualTo(text(only("loadbalancers"), "id"));
    assertThat(address("web")).isEqualTo(address);
  }

  @Test
  void withoutItsAddressItIsRebuiltOnlyWhenAsked() {
    create(aService("web"));
    cloud.tenant().delete(NETWORK, "floatingips/" + text(only("floatingips"), "id"));
    byHand("DELETE", "loadbalancers/" + idOf("web") + "?cascade=true", "");

    assertNoWrites(() -> cluster.runSeconds(5 * DRIFT_CHECK));
    assertThat(failure()).contains("loadbalancer.openstack.org/recreate: " + idOf("web"));

    edit("web", web -> web.with("recreate", idOf("web")));
    assertThat(address("web")).isEqualTo(text(only("floatingips"), "floating_ip_address"));
    assertConverged();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDeletedFloatingIpComesBackOnlyAsItselfUnlessGivenUp(boolean mayChoose) {
    cloud.settings().tenantsChooseFloatingAddresses(mayChoose);
    create(aService("web"));
    var address = address("web");
    cloud.tenant().delete(NETWORK, "floatingips/" + text(only("floatingips"), "id"));

    cluster.runSeconds(DRIFT_CHECK);
    assertThat(rows(floatingIps(), "floating_ip_address"))
        .isEqualTo(mayChoose ? List.of(address) : List.of());

    edit("web", web -> web.with("recreate", address));
    assertThat(address("web")).isEqualTo(text(only("floatingips"), "floating_ip_address"));
  }

  @Test
  void oneThatFailsBeforeItServesIsReplacedWithBackOff() {
    cloud.loadBalancers().failNextBoot();
    kube.create(aService("web"));

    cluster.runSeconds(14);
    assertThat(octavia("loadbalancers")).isEmpty();

    settle();
    assertThat(text(only("loadbalancers"), "provisioning_status")).isEqualTo("ACTIVE");
  }

  @Test
  void oneThatHasServedIsKeptInErrorUntilARecreateKeepsItsAddress() {
    create(aService("web"));
    var broken = idOf("web");
    var address = address("web");
    cloud.loadBalancers().fail(broken);

    assertNoWrites(() -> cluster.runSeconds(3 * DRIFT_CHECK));
    assertThat(failure()).contains("is in ERROR", "recreate: " + broken);

    edit("web", web -> web.with("recreate", broken));
    assertThat(idOf("web")).isNotEqualTo(broken).isEqualTo(text(only("loadbalancers"), "id"));
    assertThat(address("web")).isEqualTo(address);
    assertConverged();
  }

  @Test
  void oneInErrorIsDeletedEvenWithCascadeOff() {
    cluster.configure("cascade-delete=false");
    create(aService("web"));
    cloud.loadBalancers().fail(idOf("web"));

    delete("web");

    assertNothingLeft();
  }
}
