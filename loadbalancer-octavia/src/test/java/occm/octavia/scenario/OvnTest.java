package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import occm.core.model.ServicePort.Protocol;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ovn provider refuses much, and leaks a port for each load balancer that it refuses. */
class OvnTest extends LoadBalancerScenario {
  OvnTest() {
    cluster.configure("lb-provider=ovn", "lb-method=SOURCE_IP_PORT");
  }

  @ParameterizedTest
  @CsvSource({
    "lb-method, ROUND_ROBIN, SOURCE_IP_PORT",
    "proxy-protocol, true, false",
    "x-forwarded-for, true, false",
    "default-tls-container-ref, certificate, ''",
    "enable-health-monitor, true, false"
  })
  void whatItWouldRefuseIsNeverSentAndTheFixWorks(String name, String bad, String good) {
    var value = bad.equals("certificate") ? cloud.certificates().pkcs12() : bad;
    create(aService("live").port(Protocol.SCTP, 9));

    assertNoWrites(
        () -> {
          kube.edit("live", live -> live.with(name, value));
          create(aService("new").port(Protocol.SCTP, 9).with(name, value));
        });

    assertThat(List.of("live", "new"))
        .allSatisfy(
            service -> {
              assertThat(condition(service)).isEqualTo("False UnsupportedSetting");
              assertThat(explanation(service)).contains("Set " + name + " to ", good);
            });
    assertThat(cloud.carries(address("live"), 80)).isTrue();

    edit("new", service -> service.with(name, good));
    assertServes("new");
  }

  @Test
  void asTheOnlyProviderItIsKnownToBeTheDefault() {
    cloud.settings().providers(List.of("ovn")).defaultProvider("ovn");
    cluster.configure("lb-provider=\"\"");

    assertNoWrites(() -> create(aService("web")));

    assertThat(condition("web")).isEqualTo("False UnsupportedSetting");
  }

  @Test
  void asOneDefaultAmongSeveralItIsLearntFromABareCreate() {
    cloud.settings().defaultProvider("ovn");
    cluster.configure("lb-provider=\"\"");

    create(aService("web"));
    assertNoWrites(() -> create(aService("api")));

    assertThat(List.of(condition("web"), condition("api")))
        .containsOnly("False UnsupportedSetting");
    assertThat(vipPorts()).containsExactly(text(only("loadbalancers"), "vip_port_id"));

    edit("web", web -> web.with("lb-method", "SOURCE_IP_PORT"));
    assertServes("web");
  }

  @Test
  void portIdIsRefusedAndThePortOutlivesTheService() {
    var port =
        text(
            neutron("ports", "{'port':{'network_id':'%s'}}".formatted(ids.privateNetworkId())),
            "id");

    assertNoWrites(() -> create(aService("web").with("port-id", port)));
    assertThat(failure()).contains("Remove port-id");

    edit("web", web -> web.without("port-id"));
    assertServes("web");
    delete("web");
    assertThat(cloud.tenant().list(NETWORK, "ports?id=" + port)).hasSize(1);
  }

  @Test
  void affinityForTcpIsSetAsUpstreamDoesAndReportedAsWithoutEffect() {
    create(aService("web"));

    edit("web", web -> web.affinity(true));

    assertThat(rows(octavia("pools"), "provisioning_status", "session_persistence/type"))
        .containsExactly("ACTIVE SOURCE_IP");
    assertThat(cloud.loadBalancers().hasAffinity(text(only("pools"), "id"))).isFalse();
    assertThat(condition("web")).isEqualTo("False LoadBalancerAffinityIgnored");

    edit("web", web -> web.affinity(false));
    assertServes("web");
  }

  @Test
  void affinityForUdpIsTurnedOnKeptWhenAPortGoesAndTurnedOff() {
    create(aService("web").tcp().port(Protocol.UDP, 53).port(Protocol.UDP, 54));

    edit("web", web -> web.affinity(true));
    edit("web", web -> web.tcp().port(Protocol.UDP, 53));

    assertThat(cloud.loadBalancers().hasAffinity(text(only("pools"), "id"))).isTrue();
    assertThat(condition("web")).isEqualTo("True Ready");

    edit("web", web -> web.affinity(false));

    assertThat(cloud.loadBalancers().hasAffinity(text(only("pools"), "id"))).isFalse();
    assertConverged();
  }

  @Test
  void beforeVersion27NoProtocolHasAffinity() {
    cloud.settings().octaviaMinorVersion(26);

    create(aService("web").tcp().port(Protocol.UDP, 53).affinity(true));

    assertThat(condition("web")).isEqualTo("False LoadBalancerAffinityIgnored");
  }

  @Test
  void aNodeThatLeavesCostsOneWrite() {
    cloud.settings().ovnMemberDeleteTime(Duration.ofSeconds(5));
    create(aService("web"));
    cloud.calls().clear();

    kube.deleteNode("a");
    settle();

    assertThat(cloud.calls().writes()).hasSize(1);
  }

  @Test
  void itIsNotReadyUntilItsChildrenAre() {
    cloud.settings().ovnChildCreateTime(Duration.ofSeconds(20));
    kube.create(aService("web"));

    cluster.runSeconds(15);
    assertThat(condition("web")).isEqualTo("False Provisioning");

    settle();
    assertServes("web");
  }
}
