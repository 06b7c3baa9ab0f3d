package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.function.Supplier;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;

/** Octavia refuses the create with 400, and leaves the VIP's port behind. */
class RefusedCreateTest extends LoadBalancerScenario {
  RefusedCreateTest() {
    cluster.configure("container-store=external");
    kube.create(aService("web").with("default-tls-container-ref", cloud.certificates().pem()));
  }

  private long creates() {
    return cloud.calls().count(call -> call.is("POST", "lbaas/loadbalancers"));
  }

  @Test
  void thePortGoesAfterTwoMinutesAndTheCreateIsSentAgainHourlyOrAfterAnEdit() {
    cluster.runSeconds(110);
    assertThat(vipPorts()).hasSize(1);
    cluster.runSeconds(20);
    assertThat(vipPorts()).isEmpty();

    cluster.runSeconds(3400);
    assertThat(creates()).isEqualTo(1);
    assertThat(explanation("web")).contains("400", "in an hour");
    cluster.runSeconds(400);
    assertThat(creates()).isEqualTo(2);

    edit("web", web -> web.without("default-tls-container-ref"));
    assertServes("web");
  }

  @Test
  void aProcessThatDiesBeforeItNotesThePortLeaksNothing() {
    kube.aroundWrite =
        write -> {
          if (creates() > 0) {
            throw new AssertionError("the process dies");
          }
          return write.get();
        };
    assertThatThrownBy(this::settle).hasMessageContaining("the process dies");
    kube.aroundWrite = Supplier::get;
    cluster.stop();
    time.advance(Duration.ofMinutes(10));

    kube.delete("web");
    cluster.runSeconds(140);

    assertThat(vipPorts()).isEmpty();
    assertThat(kube.find("web")).isEmpty();
  }
}
