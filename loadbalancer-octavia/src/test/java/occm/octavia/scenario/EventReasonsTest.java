package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.Fault;
import org.junit.jupiter.api.Test;

/** Alerts that match upstream's reasons keep firing. */
class EventReasonsTest extends LoadBalancerScenario {
  @Test
  void aMemberUpdateThatFailsRaisesUpdateLoadBalancerFailed() {
    create(aService("web"));
    cloud.faults().always(call -> call.is("PUT", "lbaas/pools/*/members"), new Fault.Status(403));

    kube.deleteNode(kube.nodeNames().getFirst());
    cluster.runSeconds(30);

    assertThat(kube.message("UpdateLoadBalancerFailed")).contains("403");
    assertThat(kube.reasons()).contains("SyncLoadBalancerFailed");
  }

  @Test
  void anEditThatFailsDoesNot() {
    create(aService("web"));

    edit("web", web -> web.with("connection-limit", "many"));

    assertThat(kube.reasons())
        .contains("SyncLoadBalancerFailed")
        .doesNotContain("UpdateLoadBalancerFailed");
  }
}
