package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import occm.core.rig.ServiceDraft;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What HAProxy makes of a pool's TLS depends on the pool's monitor. */
class BackendTlsTest extends LoadBalancerScenario {
  private final ServiceDraft web =
      aService("web")
          .with("default-tls-container-ref", cloud.certificates().pkcs12())
          .with("enable-health-monitor", "true");

  @Test
  void theMonitorIsGoneWhileTlsIsTurnedOn() {
    create(web);
    cloud.calls().clear();

    edit("web", service -> service.with("backend-tls", "true"));

    assertThat(cloud.calls().writes())
        .map(call -> call.method() + " " + call.path().replaceAll(".*lbaas/(\\w+).*", "$1"))
        .containsExactly("DELETE healthmonitors", "PUT pools", "POST healthmonitors");
    assertServes("web");
  }

  @ParameterizedTest
  @CsvSource({"true, HTTP", "false, HTTPS"})
  void aPoolWithAnAuthorityNeverGetsTheMonitorThatTurnsVerificationOff(
      boolean verified, String type) {
    create(
        web.with("backend-tls", "true")
            .with("health-monitor-type", "HTTPS")
            .with("backend-ca-ref", verified ? cloud.certificates().pem() : ""));

    assertServes("web");
    assertThat(text(only("healthmonitors"), "type")).isEqualTo(type);
    assertConverged();
  }
}
