package occm.e2e.install;

import static occm.e2e.NewService.aService;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import occm.e2e.Testbed;

/** What each package must be seen to do: initialise a Node, serve a Service, and clean up. */
final class MainJob {
  private MainJob() {}

  static void isDone(Testbed bed) {
    var server = bed.node("worker-0");
    assertThat(bed.awaitInitialised("worker-0").getSpec().getProviderID())
        .isEqualTo(server.providerId());

    aService("web").createIn(bed.kube());
    var address = bed.awaitAddress("web");
    assertThat(bed.cloud().tenant().list(NETWORK, "floatingips"))
        .extracting(floating -> floating.path("floating_ip_address").asString())
        .containsExactly(address);

    bed.deleteService("web");
    assertThat(bed.cloud().tenant().list(LOAD_BALANCER, "lbaas/loadbalancers")).isEmpty();
    assertThat(bed.cloud().tenant().list(NETWORK, "floatingips")).isEmpty();
  }
}
