package occm.e2e.guides;

import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import occm.e2e.Inventory;

class FleetGuidesTest {
  @GuideTest(value = "load-balancer-class.md", ownCluster = true)
  void onlyTheClassIsServedAndAChangeOfTypeRemovesItsLoadBalancer(Guide guide) {
    guide.apply();
    guide.awaitReady("web");
    assertThat(Inventory.of(guide.cloud()).loadBalancers()).hasSize(1);

    guide.run("kubectl patch");

    await("the finalizer has gone")
        .until(() -> guide.service("web").getMetadata().getFinalizers().isEmpty());
    assertThat(guide.service("web").getSpec().getLoadBalancerClass()).isNull();
    assertThat(guide.service("web").getStatus().getConditions()).isEmpty();
    assertThat(Inventory.of(guide.cloud()).loadBalancers()).isEmpty();
    assertThat(guide.service("web-lan").getMetadata().getFinalizers()).isEmpty();
  }
}
