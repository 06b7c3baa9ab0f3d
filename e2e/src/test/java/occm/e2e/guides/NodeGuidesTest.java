package occm.e2e.guides;

import static java.util.stream.Collectors.joining;
import static occm.e2e.NewNode.aNode;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.InstantSource;
import java.util.Set;
import java.util.stream.Stream;
import occm.e2e.Inventory;
import occm.e2e.KubeWaits;
import occm.e2e.neighbours.Kubelets;
import occm.sim.Addressing;
import occm.sim.Server;
import occm.sim.Simulator;
import occm.sim.Topology;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** The guides about Nodes and regions share one cluster, with the settings of all three. */
class NodeGuidesTest {
  private static final String TAINT = "node.kubernetes.io/out-of-service";

  private static Simulator edge;
  private static GuideCluster cluster;

  @BeforeAll
  static void start() {
    edge =
        new Simulator(
                InstantSource.system(),
                1,
                new Addressing("10.2.0.0/20", "10.3.0.0/20", "198.51.100.0/24"))
            .listen();
    var pages =
        Stream.of(
            GuidePage.read("stopped-server.md").with("= 2m", "= 1s"),
            GuidePage.read("follow-labels.md"),
            GuidePage.read("regions.md")
                .with("https://keystone.edge.example.com/v3", edge.authUrl())
                .with("EDGE_ID", edge.topology().applicationCredentialId())
                .with("EDGE_SECRET", Topology.PASSWORD));
    cluster =
        GuideCluster.start(
            new Simulator().listen(),
            "first",
            pages.map(page -> page.blocks("ini").getFirst()).collect(joining()),
            "--node-monitor-period=200ms",
            "--node-status-update-frequency=1s");
  }

  @AfterAll
  static void stop() {
    cluster.close();
    edge.close();
  }

  private static Server join(Simulator cloud, String name) {
    var server = cloud.servers().add(name);
    aNode(name).createIn(cluster.plane().client());
    KubeWaits.awaitInitialised(cluster.plane().client(), name);
    return server;
  }

  @GuideTest("stopped-server.md")
  void aStoppedServersNodeIsOutOfServiceUntilItIsReady(Guide shared) {
    var guide = Guide.inNewNamespace(shared.page().with("NODE", "stops"), cluster);
    var server = join(cluster.cloud(), "stops");
    cluster.cloud().servers().stop(server.id());
    Kubelets.report(guide.kube(), "stops", "Unknown");
    await("the taint")
        .untilAsserted(
            () ->
                assertThat(guide.run("kubectl get"))
                    .contains("{\"effect\":\"NoExecute\",\"key\":\"" + TAINT));

    cluster.cloud().servers().start(server.id());
    Kubelets.report(guide.kube(), "stops", "True");
    await("no taint")
        .untilAsserted(
            () -> assertThat(guide.run("kubectl get")).doesNotContain(TAINT, "shutdown"));

    guide.shell("kubectl taint node stops %s=nodeshutdown:NoExecute".formatted(TAINT));
    assertThat(guide.run("kubectl taint")).contains("untainted");
  }

  @GuideTest("follow-labels.md")
  void labelsFollowAMigrationAndAResize(Guide shared) {
    var guide = Guide.inNewNamespace(shared.page(), cluster);
    var server = join(cluster.cloud(), "moves");
    var oldHost =
        guide
            .kube()
            .nodes()
            .withName("moves")
            .get()
            .getMetadata()
            .getLabels()
            .get("topology.openstack.org/host-id");

    cluster.cloud().servers().migrate(server.id(), "zone-b");
    cluster.cloud().servers().resize(server.id(), "m1.large");

    await("the labels")
        .untilAsserted(
            () ->
                assertThat(guide.run("kubectl get").lines())
                    .filteredOn(line -> line.startsWith("moves"))
                    .singleElement()
                    .asString()
                    .contains("zone-b", "m1.large")
                    .doesNotContain(oldHost));
  }

  @GuideTest("regions.md")
  void aServiceIsPlacedInAnotherCloudAndMovedBack(Guide shared) {
    var guide = Guide.inNewNamespace(shared.page(), cluster);
    var server = join(edge, "far");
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
