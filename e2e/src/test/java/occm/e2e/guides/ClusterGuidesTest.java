package occm.e2e.guides;

import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.EnvVar;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import occm.e2e.Inventory;
import occm.e2e.NewNode;
import occm.e2e.OperatorCommand;
import occm.e2e.Repository;
import occm.e2e.Rights;

class ClusterGuidesTest {
  /** No kubelet runs the DaemonSet, so the cluster's own controller stands in for its pod. */
  @GuideTest("kubeadm.md")
  void theInstallGivesThePodItsImageNameAndSecretAndTheNodeIsInitialised(Guide guide)
      throws IOException {
    guide.shell("cp -r '%s' . && mkdir my-cluster".formatted(Repository.file("manifests")));
    guide.folder().write("cloud.conf", GuideCluster.cloudConf(guide.cloud()));
    Files.writeString(
        guide.folder().path().resolve("my-cluster/kustomization.yaml"),
        guide.page().blocks("yaml").getFirst());

    guide.with("kubeadm init", "kubeadm config validate").run("kubeadm config");
    guide.run("kubectl -n kube-system create secret");
    guide.run("kubectl apply");
    guide.with("kubeadm join", "kubeadm config validate").run("kubeadm config");

    var daemonSets = guide.kube().apps().daemonSets().inNamespace("kube-system").list();
    var pod = daemonSets.getItems().getFirst().getSpec().getTemplate().getSpec();
    var container = pod.getContainers().getFirst();
    assertThat(container.getImage()).startsWith("registry.example.com/");
    assertThat(container.getEnv()).contains(new EnvVar("CLUSTER_NAME", "my-cluster", null));
    var mounted = pod.getVolumes().getFirst().getSecret().getSecretName();
    assertThat(guide.kube().secrets().inNamespace("kube-system").withName(mounted).get().getData())
        .containsOnlyKeys("cloud.conf");
    assertThat(guide.run("kubectl get nodes"))
        .contains(guide.cluster().node().providerId())
        .doesNotContain(NewNode.UNINITIALIZED);
  }

  @GuideTest(value = "restore.md", ownCluster = true)
  void aServiceRestoredInAnotherClusterAdoptsItsLoadBalancerAndAddress(Guide lost) {
    lost.apply();
    var address = lost.awaitReady("web");
    var id = lost.loadBalancer("web").path("id").asString();
    lost.cluster().stopKubernetes();
    var cloud = lost.cloud();
    cloud.calls().clear();

    try (var cluster = GuideCluster.start(cloud, "second", "")) {
      var guide = Guide.in(lost.namespace(), lost.page(), cluster);
      guide.apply();
      guide.awaitReason("web", "LoadBalancerNotOurs");
      await("the event").until(() -> guide.run("kubectl describe").contains(id));
      assertThat(cloud.calls().writes()).isEmpty();

      assertThat(adopt(guide, 2)).contains("doubtful", lost.cluster().node().id());
      assertThat(guide.service("web").getMetadata().getAnnotations())
          .doesNotContainKey("loadbalancer.openstack.org/adopt");
      cloud.servers().delete(lost.cluster().node().id());

      assertThat(adopt(guide, 0)).contains(id, address, "1 Service annotated");

      assertThat(guide.awaitReady("web")).isEqualTo(address);
      assertThat(guide.loadBalancer("web").path("id").asString()).isEqualTo(id);
      assertThat(Inventory.of(cloud).pools()).containsExactly(Set.of(cluster.node().address()));
    }
  }

  /** Runs the page's command with the rights of the controller's own account, and answers yes. */
  private static String adopt(Guide guide, int status) {
    var words =
        new ArrayList<>(
            List.of(
                guide
                    .page()
                    .command("openstack-cloud-controller-manager adopt --apply")
                    .split(" ")));
    words.removeFirst();
    words.add("--yes");
    var program =
        OperatorCommand.start(
            guide.cluster().plane().kubeconfig(Rights.OURS),
            GuideCluster.cloudConf(guide.cloud()),
            words);
    assertThat(program.awaitExit()).as(program.report()).isEqualTo(status);
    return program.log();
  }
}
