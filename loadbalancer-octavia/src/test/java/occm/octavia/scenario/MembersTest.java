package occm.octavia.scenario;

import static occm.core.model.ServicePort.Protocol.TCP;
import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occm.core.rig.NodeDraft;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MembersTest extends LoadBalancerScenario {
  static Stream<Arguments> nodeChanges() {
    return Stream.of(
        change("excluded", node -> node.excluded(true)),
        change(
            "excluded by an empty label",
            node -> node.label("node.kubernetes.io/exclude-from-external-load-balancers", "")),
        change("about to be scaled down", node -> node.taint("ToBeDeletedByClusterAutoscaler")),
        change("relabelled", node -> node.label("tier", "back")),
        change("without an address", node -> node.internalIps(List.of())));
  }

  private static Arguments change(String name, UnaryOperator<NodeDraft> change) {
    return Arguments.argumentSet(name, change);
  }

  @ParameterizedTest
  @MethodSource("nodeChanges")
  void anyChangeInWhoShouldBeAMemberIsFollowed(UnaryOperator<NodeDraft> change) {
    List.of("a", "b").forEach(name -> kube.editNode(name, node -> node.label("tier", "front")));
    create(aService("web").with("node-selector", " tier=front , "));

    kube.editNode("a", change);
    settle();

    assertThat(cloud.targets(address("web"), 80)).containsExactly(b.address());
    assertThat(kube.reasons()).endsWith("UpdatedLoadBalancer");
  }

  @Test
  void aChangeThatLeavesTheMembersAloneCostsNoCall() {
    create(aService("web"));
    cloud.calls().clear();

    kube.editNode("a", node -> node.label("colour", "red"));
    settle();

    assertThat(cloud.calls().all()).isEmpty();
  }

  @Test
  void whatAnOperatorSetOnAMemberSurvivesABatchUpdate() {
    create(aService("web"));
    var path = "pools/" + text(only("pools"), "id") + "/members/";
    var member =
        members().stream()
            .filter(found -> text(found, "name").equals("a"))
            .findFirst()
            .orElseThrow();
    byHand(
        "PUT",
        path + text(member, "id"),
        "{'member':{'weight':0,'backup':true,'admin_state_up':false,'monitor_address':'10.0.0.99'}}");

    cluster.addNode("c");
    settle();

    assertThat(rows(members(), "name", "weight", "backup", "admin_state_up", "monitor_address"))
        .containsExactlyInAnyOrder("a 0 true false 10.0.0.99", "b 1 false true", "c 1 false true");
  }

  @Test
  void aNewServiceWaitsForAnEligibleNodeAndSaysWhatExcludesThem() {
    kube.editNode("a", node -> node.excluded(true));
    kube.editNode("b", node -> node.taint("ToBeDeletedByClusterAutoscaler"));

    assertNoWrites(() -> create(aService("web")));
    assertThat(kube.message("UnAvailableLoadBalancer"))
        .contains(
            "a has the label node.kubernetes.io/exclude-from-external-load-balancers",
            "b has the taint ToBeDeletedByClusterAutoscaler");

    kube.editNode("a", node -> node.excluded(false));
    settle();
    assertThat(rows(members(), "name")).containsExactly("a");
  }

  @Test
  void withNoNodeEligibleAPoolKeepsThoseThatStillExist() {
    create(aService("web"));

    kube.editNode("a", node -> node.excluded(true));
    kube.deleteNode("b");
    settle();

    assertThat(rows(members(), "name")).containsExactly("a");
  }

  @Test
  void aTypoDoesNotFreezeThePool() {
    cluster.configure("manage-security-groups=true");
    create(aService("web"));
    var address = address("web");
    edit("web", web -> web.with("connection-limit", "lots").tcp(80, 443));

    kube.deleteNode("a");
    var c = cluster.addNode("c");
    settle();

    assertThat(failure())
        .contains(
            "loadbalancer.openstack.org/connection-limit is \"lots\"", "a whole number from -1");
    assertThat(rows(members(), "name", "protocol_port"))
        .containsExactlyInAnyOrder("b 30080", "c 30080");
    assertThat(strings(port(c), "security_groups")).contains(text(groups().getFirst(), "id"));
    assertThat(address("web")).isEqualTo(address);
  }

  @Test
  void aRefusedSettingDoesNotFreezeThePoolEither() {
    cluster.configure("lb-provider=ovn", "lb-method=SOURCE_IP_PORT");
    create(aService("web").tcp(80, 443));
    edit("web", web -> web.with("lb-method", "LEAST_CONNECTIONS"));

    kube.deleteNode("a");
    settle();

    assertThat(failure()).contains("lb-method", "ovn");
    assertThat(rows(members(), "name")).containsExactly("b", "b");
  }

  @Test
  void aMembersAddressIsTheOneOnTheMemberSubnet() {
    var both = cluster.addNode("both", ids.storageNetworkId(), ids.privateNetworkId());
    cluster.configure("subnet-id=" + ids.privateSubnetId());

    create(aService("web"));

    assertThat(both.address()).startsWith("10.1.");
    assertThat(rows(members(), "address"))
        .hasSize(3)
        .allMatch(address -> address.startsWith("10.0."));
  }

  @Test
  void theDetectedSubnetIsThatOfMostNodes() {
    cluster.addNode("0-first", ids.storageNetworkId());

    create(aService("web"));

    assertThat(text(only("loadbalancers"), "vip_subnet_id")).isEqualTo(ids.privateSubnetId());
    assertConverged();
  }

  @Test
  void withOnlyANetworkTheVipsSubnetStandsForTheMembers() {
    cluster.configure("network-id=" + ids.privateNetworkId(), "manage-security-groups=true");
    create(aService("web"));

    cluster.addNode("c");
    settle();

    assertThat(rows(groups().getFirst().path("security_group_rules"), "remote_ip_prefix"))
        .containsExactly("10.0.0.0/20");
    assertThat(members()).hasSize(3);
    assertConverged();
  }

  @Test
  void aChangeOfMemberSubnetIsReportedAndLeft() {
    create(aService("web"));

    assertNoWrites(() -> edit("web", web -> web.with("member-subnet-id", ids.storageSubnetId())));

    assertThat(kube.message("LoadBalancerMembersLeft")).contains("a (and 1 more)");
  }

  @Test
  void aNodeOfAnotherProviderFailsNoService() {
    cluster.configure("manage-security-groups=true");
    kube.put(NodeDraft.aNode("0-edge").providerId("k3s://edge").addresses("I=10.0.9.9"));

    create(aService("web"));

    assertThat(rows(members(), "name")).containsExactlyInAnyOrder("0-edge", "a", "b");
    assertThat(kube.reasons()).containsExactly("EnsuringLoadBalancer", "EnsuredLoadBalancer");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void serialAndBatchModeGiveTheSameMembers(boolean serial) {
    cluster.configure("provider-requires-serial-api-calls=" + serial, "create-monitor=true");
    create(aService("web").ipv6().local(true).port(TCP, 81, 0));

    assertThat(rows(members(), "address", "protocol_port", "subnet_id", "monitor_port"))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(a, b)
                .map(
                    server ->
                        server.addresses().getLast()
                            + " 30080 "
                            + ids.privateIpv6SubnetId()
                            + " 32000")
                .toList());
    assertThat(rows(members(), "name"))
        .contains(serial ? "member_a_" + a.addresses().getLast() + "_30080" : "a");
    assertConverged();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void goingFromLocalToClusterClearsTheMonitorPort(boolean serial) {
    cluster.configure("provider-requires-serial-api-calls=" + serial, "create-monitor=true");
    create(aService("web").local(true));
    assertThat(rows(octavia("healthmonitors"), "type", "http_method", "url_path", "expected_codes"))
        .containsExactly("HTTP GET /healthz 200");

    edit("web", web -> web.local(false));

    assertThat(rows(members(), "monitor_port")).containsExactly("", "");
    assertThat(rows(octavia("healthmonitors"), "type")).containsExactly("TCP");
  }

  @Test
  void localWithMonitorsOnOvnSettles() {
    cluster.configure("lb-provider=ovn", "lb-method=SOURCE_IP_PORT", "create-monitor=true");
    create(aService("web").local(true));

    assertThat(rows(octavia("healthmonitors"), "type")).containsExactly("TCP");
    assertConverged();
  }

  @Test
  void localWithoutAMonitorIsWarnedOfOnce() {
    cluster.configure("create-monitor-for-local=false");
    create(aService("web").local(true));
    cluster.runSeconds(3 * DRIFT_CHECK);

    assertThat(kube.reasons()).containsOnlyOnce("LoadBalancerLocalWithoutMonitor");
  }
}
