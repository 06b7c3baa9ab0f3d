package occm.e2e.guides;

import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import occm.e2e.Inventory;
import occm.e2e.Repository;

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

  @GuideTest(value = "admission.md", ownCluster = true)
  void theMistakesAreNamedAtOnceAndTheCorrectedServiceIsServed(Guide guide) {
    guide.folder().write("my-values.yaml", guide.page().blocks("yaml").getFirst());
    guide.folder().write("web.yaml", guide.page().blocks("yaml").getLast());
    guide
        .with("manifests/chart", Repository.file("manifests/chart").toString())
        .run("helm template");
    var answer = guide.page().blocks("text").getFirst().lines().toList();
    await("the policies are in force")
        .untilAsserted(
            () ->
                assertThat(guide.shell("kubectl apply --dry-run=server -f web.yaml || true"))
                    .contains(answer));
    guide.shell("! " + guide.page().command("kubectl apply"));

    guide.with("60s", "\"60000\"").apply(1);

    guide.awaitReason("web", "Ready");
    assertThat(guide.run("kubectl delete").lines()).hasSize(4);
  }
}
