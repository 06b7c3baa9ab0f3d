package occm.octavia.scenario;

import static occm.core.model.ServicePort.Protocol.UDP;
import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.LOAD_BALANCER;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandoverTest extends LoadBalancerScenario {
  @ParameterizedTest
  @CsvSource({
    "proxy-protocol, v2, true",
    "x-forwarded-for, true, true",
    "proxy-protocol, false, false"
  })
  void aUdpPortThatUpstreamWouldBreakIsWarnedOf(String annotation, String value, boolean warned) {
    create(aService("web").port(UDP, 53).with(annotation, value));

    assertThat(address("web")).isNotEmpty();
    assertThat(kube.reasons().contains("LoadBalancerTcpOnlySetting")).isEqualTo(warned);
  }

  @Test
  void anothersPoolThatGoesWhileItIsReadFailsNothing() {
    create(aService("web"));
    var pool =
        text(
            byHand(
                "POST",
                "pools",
                "{'pool':{'loadbalancer_id':'%s','protocol':'TCP','lb_algorithm':'ROUND_ROBIN'}}"
                    .formatted(idOf("web"))),
            "id");
    byHand(
        "POST",
        "pools/" + pool + "/members",
        "{'member':{'address':'10.0.9.9','protocol_port':1}}");
    cloud.settings().updateTime(Duration.ZERO);
    cloud
        .faults()
        .once(
            call -> {
              boolean reading = call.is("GET", "lbaas/pools/" + pool + "/members");
              if (reading) {
                cloud.tenant().delete(LOAD_BALANCER, "lbaas/pools/" + pool);
              }
              return reading;
            },
            new Fault.Slow(Duration.ZERO));

    edit("web", web -> web.with("connection-limit", "9"));

    assertThat(cloud.calls().count(call -> call.path().contains(pool) && call.status() == 404))
        .isOne();
    assertThat(kube.reasons()).doesNotContain("SyncLoadBalancerFailed");
    assertThat(text(only("listeners"), "connection_limit")).isEqualTo("9");
  }
}
