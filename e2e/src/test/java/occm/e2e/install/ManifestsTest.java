package occm.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import occm.e2e.Repository;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestsTest {
  private static final String NAME = "openstack-cloud-controller-manager";

  @RegisterExtension final Testbed bed = new Testbed();

  @Test
  void theDaemonSetKeepsTheNameAndSelectorOfUpstreams() {
    var daemonSet = accepted("daemonset.yaml", DaemonSet.class);

    assertThat(daemonSet.getMetadata().getNamespace()).isEqualTo("kube-system");
    assertThat(daemonSet.getMetadata().getName()).isEqualTo(NAME);
    assertThat(daemonSet.getSpec().getSelector().getMatchLabels())
        .isEqualTo(Map.of("k8s-app", NAME));
  }

  @Test
  void thePodIsAcceptedAndIsTheDaemonSetsOwn() throws IOException {
    assertThat(accepted("pod.yaml", Pod.class).getSpec().getPriority()).isEqualTo(2_000_001_000);
    assertThat(written("pod.yaml", Pod.class).getSpec())
        .isEqualTo(written("daemonset.yaml", DaemonSet.class).getSpec().getTemplate().getSpec());
  }

  @ParameterizedTest
  @ValueSource(strings = {"init.yaml", "join.yaml"})
  void kubeadmAcceptsItsConfiguration(String name) {
    var file = Repository.file("manifests/kubeadm/" + name);

    assertThat(
            bed.cluster().run("kubeadm", "config", "validate", "--config=" + file).output().lines())
        .contains("ok");
  }

  private <T> T accepted(String name, Class<T> type) {
    var yaml =
        bed.cluster()
            .run(
                "kubectl",
                "create",
                "--dry-run=server",
                "--validate=strict",
                "--output=yaml",
                "--filename=" + Repository.file("manifests/" + name))
            .output();
    return bed.kube().getKubernetesSerialization().unmarshal(yaml, type);
  }

  private <T> T written(String name, Class<T> type) throws IOException {
    return bed.kube()
        .getKubernetesSerialization()
        .unmarshal(Files.readString(Repository.file("manifests/" + name)), type);
  }
}
