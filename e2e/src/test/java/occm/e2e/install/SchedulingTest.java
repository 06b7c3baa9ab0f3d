package occm.e2e.install;

import static occm.e2e.NewNode.aNode;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import occm.e2e.Repository;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Other pods wait for the controller, so its pod must be scheduled on an uninitialised Node. */
class SchedulingTest {
  @RegisterExtension final Testbed bed = new Testbed();

  @Test
  void eachInstallBindsToAControlPlaneNodeThatIsUninitialisedUnreadyAndWithoutAddresses() {
    var controlPlane =
        aNode("control-plane")
            .labelled("node-role.kubernetes.io/control-plane", "")
            .tainted("node-role.kubernetes.io/control-plane", "")
            .tainted("node.kubernetes.io/not-ready", "")
            .notReady()
            .build();
    controlPlane.getStatus().setAddresses(List.of());
    bed.kube().resource(controlPlane).create();
    aNode("worker").createIn(bed.kube());
    var kubeconfig = "--kubeconfig=" + bed.cluster().adminKubeconfig();

    try (var _ = Release.install(bed.cluster(), "");
        var _ =
            bed.keep(
                bed.cluster()
                    .run("kube-scheduler", kubeconfig, "--secure-port=0", "--leader-elect=false"));
        var _ =
            bed.keep(
                bed.cluster()
                    .run(
                        "kube-controller-manager",
                        kubeconfig,
                        "--secure-port=0",
                        "--leader-elect=false",
                        "--controllers=daemonset"))) {
      bed.cluster().run("kubectl", "apply", "--kustomize=" + Repository.file("manifests")).output();
      bed.cluster()
          .run("kubectl", "apply", "--filename=" + Repository.file("manifests/pod.yaml"))
          .output();

      await("the two DaemonSets' pods and the lone one are bound")
          .untilAsserted(
              () ->
                  assertThat(bed.kube().pods().inAnyNamespace().list().getItems())
                      .extracting(
                          pod -> pod.getSpec().getNodeName(), pod -> pod.getSpec().getDnsPolicy())
                      .hasSize(3)
                      .containsOnly(tuple("control-plane", "Default")));
    }

    // The next test on this cluster must not find them.
    bed.cluster().clear();
    assertThat(bed.kube().apps().daemonSets().inAnyNamespace().list().getItems()).isEmpty();
    assertThat(bed.kube().pods().inAnyNamespace().list().getItems()).isEmpty();
  }
}
