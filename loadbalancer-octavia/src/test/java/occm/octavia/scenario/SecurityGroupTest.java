package occm.octavia.scenario;

import static occm.core.model.ServicePort.Protocol.UDP;
import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import occm.core.model.Node;
import occm.core.rig.NodeDraft;
import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.Server;
import org.junit.jupiter.api.Test;

class SecurityGroupTest extends LoadBalancerScenario {
  private static final String MANAGED = "manage-security-groups=true";

  private List<String> rules() {
    return rows(
        groups().getFirst().path("security_group_rules"),
        "direction",
        "ethertype",
        "protocol",
        "port_range_min",
        "remote_ip_prefix");
  }

  private boolean hasGroup(Server server) {
    return strings(port(server), "security_groups").contains(text(groups().getFirst(), "id"));
  }

  @Test
  void theGroupOpensJustTheNodePortsToTheMemberSubnet() {
    cluster.configure(MANAGED);
    create(aService("web").tcp(81));

    edit("web", web -> web.tcp(80).port(UDP, 53).local(true));

    assertThat(rules())
        .containsExactlyInAnyOrder(
            "ingress IPv4 tcp 30080 10.0.0.0/20",
            "ingress IPv4 udp 30053 10.0.0.0/20",
            "ingress IPv4 tcp 32000 10.0.0.0/20");
    assertThat(List.of(a, b)).allMatch(this::hasGroup);
  }

  @Test
  void onOvnItEnforcesEachRangeInItsOwnFamily() {
    cluster.configure(MANAGED, "lb-provider=ovn", "lb-method=SOURCE_IP_PORT");

    create(aService("web").from("192.0.2.0/24", "2001:db8::/32"));

    assertThat(rules())
        .containsExactlyInAnyOrder(
            "ingress IPv4 tcp 30080 192.0.2.0/24", "ingress IPv6 tcp 30080 2001:db8::/32");
    assertThat(kube.reasons()).doesNotContain("LoadBalancerSourceRangesIgnored");
  }

  @Test
  void aNodeThatLeavesLosesTheGroup() {
    cluster.configure(MANAGED);
    create(aService("web"));

    kube.deleteNode("a");
    settle();

    assertThat(List.of(hasGroup(a), hasGroup(b))).containsExactly(false, true);
  }

  @Test
  void aGroupThatSomeoneAddsAtTheSameMomentStays() {
    cluster.configure(MANAGED);
    var theirs = text(neutron("security-groups", "{'security_group':{'name':'theirs'}}"), "id");
    var raced = new AtomicBoolean();
    cloud.beforeWrite(
        call -> {
          if (call.is("PUT", "ports/" + a.portIds().getFirst()) && !raced.getAndSet(true)) {
            cloud
                .tenant()
                .put(NETWORK, call.path(), "{\"port\":{\"security_groups\":[\"" + theirs + "\"]}}");
          }
        });

    create(aService("web"));

    assertThat(strings(port(a), "security_groups"))
        .containsExactlyInAnyOrderElementsOf(rows(groups(), "id"))
        .hasSize(2);
  }

  @Test
  void aPortWithoutPortSecurityIsLeftAlone() {
    cluster.configure(MANAGED);
    cloud
        .tenant()
        .put(
            NETWORK,
            "ports/" + a.portIds().getFirst(),
            "{\"port\":{\"security_groups\":[],\"port_security_enabled\":false}}");

    create(aService("web"));

    assertThat(List.of(hasGroup(a), hasGroup(b))).containsExactly(false, true);
    assertConverged();
  }

  @Test
  void turningTheOptionOffRemovesTheGroup() {
    cluster.configure(MANAGED);
    create(aService("web"));

    cluster.configure();
    settle();

    assertThat(groups()).isEmpty();
  }

  @Test
  void theReadsOfOneServiceDoNotGrowWithTheNodes() {
    cluster.configure(MANAGED);
    IntStream.range(0, 50).forEach(index -> cluster.addNode("n" + index));

    create(aService("web").tcp(80, 443));

    assertThat(
            cloud
                .calls()
                .count(call -> call.method().equals("GET") && call.path().startsWith("ports")))
        .isLessThanOrEqualTo(4);
  }

  @Test
  void aNewNodeGetsTheGroupBeforeItBecomesAMember() {
    cluster.configure("manage-security-groups=true");
    create(aService("web"));
    var server = cloud.servers().add("c");
    var node = NodeDraft.aNewNode("c").internalIps(List.of(server.address()));
    cloud.calls().clear();

    kube.put(node);
    cluster.runSeconds(2);
    kube.put(node.providerId(server.providerId()).untaint(Node.UNINITIALIZED_TAINT));
    cluster.runSeconds(1);

    assertThat(cloud.calls().writes())
        .extracting(call -> call.is("PUT", "ports/*"))
        .containsExactly(true, false);
  }

  @Test
  void aNodeThatIsNeverInitialisedStillBecomesAMember() {
    create(aService("web"));

    kube.put(NodeDraft.aNewNode("c").internalIps(List.of("10.0.0.99")));
    cluster.runSeconds(8);

    assertThat(members()).hasSize(3);
  }
}
