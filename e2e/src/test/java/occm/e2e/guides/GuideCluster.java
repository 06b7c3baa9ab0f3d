package occm.e2e.guides;

import static occm.e2e.NewNode.aNode;

import java.nio.file.Path;
import java.util.Map;
import occm.e2e.ControlPlane;
import occm.e2e.Controller;
import occm.e2e.Folder;
import occm.e2e.KubeWaits;
import occm.e2e.Launch;
import occm.e2e.Program;
import occm.e2e.Repository;
import occm.sim.Server;
import occm.sim.Simulator;
import occm.sim.Topology;

/** A cluster with one Node, whose controller has the cloud.conf of the install guide. */
record GuideCluster(
    ControlPlane plane, Path kubeconfig, Simulator cloud, Server node, Controller controller)
    implements AutoCloseable {
  private static final Map<String, String> RIGHTS_BY_KEY =
      Map.of(
          "pod-members",
          "rbac.yaml",
          "tls-secrets",
          "tls-secrets.yaml",
          "readiness-gates",
          "readiness-gates.yaml");

  static GuideCluster start(Simulator cloud, String nodeName, String moreConfig, String... flags) {
    var plane = ControlPlane.start();
    var server = cloud.servers().add(nodeName);
    aNode(nodeName).podCidrs("10.244.0.0/24").createIn(plane.client());
    RIGHTS_BY_KEY.forEach(
        (key, file) -> {
          if (moreConfig.contains(key)) {
            Program.start(
                    Folder.create("rights"),
                    "kubectl",
                    "--kubeconfig=" + plane.adminKubeconfig(),
                    "apply",
                    "-f",
                    Repository.file("manifests/optional/" + file).toString())
                .output();
          }
        });
    var controller =
        new Launch(plane, cloudConf(cloud) + moreConfig, _ -> {})
            .flags("--cluster-name=my-cluster")
            .flags(flags)
            .start()
            .awaitReady();
    KubeWaits.awaitInitialised(plane.client(), nodeName);
    return new GuideCluster(plane, plane.adminKubeconfig(), cloud, server, controller);
  }

  static String cloudConf(Simulator cloud) {
    return GuidePage.read("kubeadm.md")
        .with("https://keystone.example.com/v3", cloud.authUrl())
        .with("CREDENTIAL_ID", cloud.topology().applicationCredentialId())
        .with("CREDENTIAL_SECRET", Topology.PASSWORD)
        .blocks("ini")
        .getFirst();
  }

  /** Leaves the cloud as it is, as when a cluster is lost. */
  void stopKubernetes() {
    controller.close();
    plane.close();
  }

  @Override
  public void close() {
    stopKubernetes();
    cloud.close();
  }
}
