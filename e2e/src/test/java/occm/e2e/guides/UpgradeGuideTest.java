package occm.e2e.guides;

import static java.util.stream.Collectors.toMap;
import static occm.e2e.NewNode.aNode;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import occm.e2e.Inventory;
import occm.e2e.KubeWaits;

class UpgradeGuideTest {
  private static final String GATE = "loadbalancer.openstack.org/member";
  private static final String POD_ADDRESS = "10.244.0.5";

  /** Kubernetes lists a pod as not ready while its gate is shut. */
  private static final String SLICE =
      """
      ---
      {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4,
       metadata: {name: shop-1, labels: {kubernetes.io/service-name: shop}},
       ports: [{name: http, port: 8080}],
       endpoints: [{addresses: [%s], nodeName: first, targetRef: {kind: Pod, name: shop-1},
                    conditions: {ready: false, serving: false}}]}
      """
          .formatted(POD_ADDRESS);

  @GuideTest(value = "upgrade.md", ownCluster = true)
  void aNodeIsDrainedAndTheFlavorChangesWhileTheAddressAnswers(Guide guide) {
    var cloud = guide.cloud();
    var leaving = cloud.servers().add("leaving");
    aNode("leaving").createIn(guide.kube());
    KubeWaits.awaitInitialised(guide.kube(), "leaving");
    guide.apply();
    var address = guide.awaitReady("web");
    assertThat(cloud.targets(address, 80)).contains(leaving.address());
    var carried = new CopyOnWriteArrayList<Boolean>();
    cloud.afterWrite(_ -> carried.add(cloud.carries(address, 80)));

    guide.with("NODE", "leaving").run("kubectl drain");
    await("the drain")
        .until(() -> cloud.targets(address, 80), List.of(guide.cluster().node().address())::equals);
    assertThat(guide.loadBalancer("web").findValuesAsString("address")).contains(leaving.address());

    var flavor = cloud.loadBalancers().addFlavor("large");
    guide
        .with("FLAVOR_ID", flavor)
        .with("LOAD_BALANCER_ID", guide.loadBalancer("web").path("id").asString())
        .run("kubectl annotate");
    await("only the new load balancer is left")
        .untilAsserted(
            () ->
                assertThat(Inventory.of(cloud).loadBalancers())
                    .map(balancer -> balancer.path("flavor_id").asString(""))
                    .containsExactly(flavor));
    assertThat(guide.awaitReady("web")).isEqualTo(address);
    assertThat(carried).as("whether the address answered after each write").containsOnly(true);
  }

  /**
   * No kubelet or workload controller runs, so the test writes the Pod, its status and the slice.
   */
  @GuideTest(value = "upgrade.md", ownCluster = true)
  void aPodsGateOpensOnceItIsAMember(Guide guide) {
    guide.cloud().nodeNetwork().route("10.244.0.0/24", guide.cluster().node());
    guide.apply(1);
    createPod(guide);
    report(guide, "False");
    guide.folder().write("slice.yaml", SLICE);
    guide.shell("kubectl apply -f slice.yaml");
    await("the shut gate says why")
        .until(() -> conditions(guide).get(GATE), "False NotYetMember"::equals);
    assertThat(guide.run("kubectl get pods"))
        .contains("Waiting for the load balancer of Service shop");

    report(guide, "True");
    await("the gate opens").until(() -> conditions(guide).get(GATE), "True Member"::equals);

    assertThat(guide.cloud().targets(guide.awaitReady("shop"), 80)).containsExactly(POD_ADDRESS);
    assertThat(conditions(guide)).containsEntry("ContainersReady", "True Probed");
  }

  private static void createPod(Guide guide) {
    guide.shell("kubectl create serviceaccount default");
    var deployments = guide.kube().apps().deployments().inNamespace(guide.namespace());
    var template = deployments.withName("shop").get().getSpec().getTemplate();
    template.getMetadata().setName("shop-1");
    template.getSpec().setNodeName("first");
    var pod = new PodBuilder().withMetadata(template.getMetadata()).withSpec(template.getSpec());
    guide.kube().pods().inNamespace(guide.namespace()).resource(pod.build()).create();
  }

  private static void report(Guide guide, String containersReady) {
    guide
        .kube()
        .pods()
        .inNamespace(guide.namespace())
        .withName("shop-1")
        .subresource("status")
        .patch(
            PatchContext.of(PatchType.STRATEGIC_MERGE),
            """
            {"status": {"podIP": "%1$s", "podIPs": [{"ip": "%1$s"}],
             "conditions": [{"type": "ContainersReady", "status": "%2$s", "reason": "Probed"}]}}"""
                .formatted(POD_ADDRESS, containersReady));
  }

  /** By type: the status and the reason. */
  private static Map<String, String> conditions(Guide guide) {
    var pod = guide.kube().pods().inNamespace(guide.namespace()).withName("shop-1").get();
    return pod.getStatus().getConditions().stream()
        .collect(toMap(PodCondition::getType, one -> one.getStatus() + " " + one.getReason()));
  }
}
