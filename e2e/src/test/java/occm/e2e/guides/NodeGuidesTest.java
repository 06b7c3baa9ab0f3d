package occm.e2e.guides;

import static occm.e2e.NewNode.aNode;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.InstantSource;
import java.util.Set;
import occm.e2e.Inventory;
import occm.e2e.KubeWaits;
import occm.e2e.neighbours.Kubelets;
import occm.sim.Addressing;
import occm.sim.Simulator;
import occm.sim.Topology;

class NodeGuidesTest {
  private static final String TAINT = "node.kubernetes.io/out-of-service";

  @GuideTest("stopped-server.md")
  void aStoppedServersNodeIsOutOfServiceUntilItIsReady(Guide shared) {
    var page = shared.page().with("= 2m", "= 1s").with("NODE", "first");
    try (var cluster =
        GuideCluster.start(
            new Simulator().listen(),
            "first",
            page.blocks("ini").getFirst(),
            "--node-monitor-period=200ms")) {
      var guide = Guide.inNewNamespace(page, cluster);
      guide.apply();
      cluster.cloud().servers().stop(cluster.node().id());
      Kubelets.report(guide.kube(), "first", "Unknown");
      await("the taint")
          .untilAsserted(
              () ->
                  assertThat(guide.run("kubectl get"))
                      .contains("{\"effect\":\"NoExecute\",\"key\":\"" + TAINT));

      cluster.cloud().servers().start(cluster.node().id());
      Kubelets.report(guide.kube(), "first", "True");
      await("no taint")
          .untilAsserted(
              () -> assertThat(guide.run("kubectl get")).doesNotContain(TAINT, "shutdown"));

      guide.shell("kubectl taint node first %s=nodeshutdown:NoExecute".formatted(TAINT));
      assertThat(guide.run("kubectl taint")).contains("untainted");
    }
  }

  @GuideTest("follow-labels.md")
  void labelsFollowAMigrationAndAResize(Guide shared) {
    try (var cluster =
        GuideCluster.start(
            new Simulator().listen(),
            "first",
            shared.page().blocks("ini").getFirst(),
            "--node-status-update-frequency=500ms")) {
      var guide = Guide.inNewNamespace(shared.page(), cluster);
      guide.apply();
      var oldHost =
          guide
              .kube()
              .nodes()
              .withName("first")
              .get()
              .getMetadata()
              .getLabels()
              .get("topology.openstack.org/host-id");

      cluster.cloud().servers().migrate(cluster.node().id(), "zone-b");
      cluster.cloud().servers().resize(cluster.node().id(), "m1.large");

      await("the labels")
          .untilAsserted(
              () ->
                  assertThat(guide.run("kubectl get"))
                      .contains("zone-b", "m1.large")
                      .doesNotContain(oldHost));
    }
  }

  @GuideTest("regions.md")
  void aServiceIsPlacedInAnotherCloudAndMovedBack(Guide shared) {
    try (var edge =
        new Simulator(
                InstantSource.system(),
                1,
                new Addressing("10.2.0.0/20", "10.3.0.0/20", "198.51.100.0/24"))
            .listen()) {
      var page =
          shared
              .page()
              .with("https://keystone.edge.example.com/v3", edge.authUrl())
              .with("EDGE_ID", edge.topology().applicationCredentialId())
              .with("EDGE_SECRET", Topology.PASSWORD);
      try (var cluster =
          GuideCluster.start(new Simulator().listen(), "first", page.blocks("ini").getFirst())) {
        var guide = Guide.inNewNamespace(page, cluster);
        var server = edge.servers().add("far");
        aNode("far").createIn(guide.kube());
        KubeWaits.awaitInitialised(guide.kube(), "far");
        assertThat(guide.run("kubectl get nodes")).containsPattern("far .* edge");

        guide.apply();
        var address = guide.awaitReady("cache");
        assertThat(Inventory.of(edge).pools()).containsExactly(Set.of(server.address()));

        guide.run("kubectl annotate service cache loadbalancer");
        guide.awaitReason("cache", "LoadBalancerChangeNeedsRecreate");
        assertThat(edge.carries(address, 80)).isTrue();

        var id = Inventory.of(edge).loadBalancers().getFirst().path("id").asString();
        guide.with("LOAD_BALANCER_ID", id).run("kubectl annotate service cache --overwrite");
        assertThat(cluster.cloud().carries(guide.awaitReady("cache"), 80)).isTrue();
        assertThat(Inventory.of(edge).leftovers()).isEmpty();
      }
    }
  }
}
