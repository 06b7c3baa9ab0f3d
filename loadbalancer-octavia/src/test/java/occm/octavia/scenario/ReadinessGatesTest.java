package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import occm.core.rig.Pods;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A gated pod is Ready only once its load balancers can send it traffic. */
class ReadinessGatesTest extends LoadBalancerScenario {
  private int started;

  ReadinessGatesTest() {
    cluster.configure("pod-members=true", "readiness-gates=true", "manage-security-groups=true");
  }

  private static ServiceDraft withPods(String name) {
    return aService(name).with("members", "pods");
  }

  /** Returns the pod's name. The first Service's name is its label. */
  private String start(boolean containersReady, String... services) {
    var pod = Pods.unready(Pods.ready("pod-" + ++started, "10.244.0." + started, "a"));
    for (var service : services) {
      kube.setPods(service, Stream.concat(kube.podsOf(service).stream(), Stream.of(pod)).toList());
    }
    kube.put(Pods.gated(pod, services[0], containersReady));
    return pod.podName();
  }

  private String gate(String pod) {
    return kube.gatedPod(pod).gate().map(one -> one.status() + " " + one.reason()).orElse("");
  }

  @Test
  void aGateOpensOnlyOnceOctaviaHasAppliedTheMember() {
    kube.create(withPods("web"));
    var first = start(true, "web");
    settle();
    assertThat(gate(first)).isEqualTo("True Member");
    cloud.settings().updateTime(Duration.ofSeconds(30));

    var second = start(true, "web");
    cluster.runSeconds(25);
    assertThat(gate(second)).isEqualTo("False NotYetMember");

    cluster.runSeconds(10);
    assertThat(gate(second)).isEqualTo("True Member");
    assertThat(cloud.targets(address("web"), 80)).contains("10.244.0.2");
    assertConverged();
  }

  @Test
  void aGateOpensAfterTheRemovalOfAnEndedPodSoThatTheNextDrainIsWrittenAtOnce() {
    kube.create(withPods("web"));
    start(true, "web");
    start(true, "web");
    settle();
    cloud.settings().updateTime(Duration.ofSeconds(10));

    var next = start(true, "web");
    cluster.runSeconds(5);
    kube.setPods("web", kube.podsOf("web").subList(1, 3));
    for (int second = 0; second < 40 && !gate(next).startsWith("True"); second++) {
      cluster.runSeconds(1);
    }

    assertThat(gate(next)).isEqualTo("True Member");
    assertThat(text(only("loadbalancers"), "provisioning_status")).isEqualTo("ACTIVE");
    assertThat(members()).hasSize(2);
  }

  @Test
  void aPodIsNoMemberUntilItsContainersAreReady() {
    create(withPods("web"));
    var pod = start(false, "web");
    settle();
    assertThat(members()).isEmpty();
    assertThat(kube.gatedPod(pod).gate().orElseThrow().message())
        .contains("once its containers are ready");

    kube.put(Pods.gated(kube.podsOf("web").getFirst(), "web", true));
    cluster.runSeconds(5);

    assertThat(gate(pod)).isEqualTo("True Member");
  }

  @Test
  void aPodThatNoServiceWithPodMembersSelectsIsNotHeld() {
    create(aService("web"));
    var pod = start(true, "web");

    cluster.runSeconds(1);

    assertThat(gate(pod)).isEqualTo("True NotSelected");
  }

  @Test
  void aPodOnANodeThatIsNotSelectedIsNotHeld() {
    kube.editNode("b", node -> node.label("edge", "true"));
    create(withPods("web").with("node-selector", "edge"));
    var pod = start(true, "web");

    cluster.runSeconds(3);

    assertThat(gate(pod)).startsWith("True");
    assertThat(members()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"mode, paused, Paused", "connection-limit, many, InvalidSetting"})
  void aFailingOrPausedServiceHoldsItsOwnPodsAndNoOthers(
      String annotation, String value, String reason) {
    kube.create(withPods("web"));
    kube.create(withPods("admin").selecting("web"));
    create(withPods("api"));
    edit("admin", admin -> admin.with(annotation, value));

    var shared = start(true, "web", "admin");
    var other = start(true, "api");
    settle();

    assertThat(List.of(gate(shared), gate(other)))
        .containsExactly("False " + reason, "True Member");
    assertThat(kube.gatedPod(shared).gate().orElseThrow().message()).contains("Service admin");
    delete("web");
    edit("admin", admin -> admin.without(annotation));
    assertThat(gate(shared)).isEqualTo("True Member");
  }

  @Test
  void aNewProcessOpensTheGateOfAPodThatIsAMemberAlready() {
    kube.create(withPods("web"));
    var pod = start(true, "web");
    settle();
    cluster.stop();
    kube.setPods("web", List.of(Pods.unready(kube.podsOf("web").getFirst())));
    kube.put(Pods.gated(kube.podsOf("web").getFirst(), "web", true));

    assertNoWrites(() -> cluster.runSeconds(3));

    assertThat(gate(pod)).isEqualTo("True Member");
  }

  @Test
  void gatesOpenWhileASuccessorBoots() {
    kube.create(withPods("web"));
    start(true, "web");
    settle();
    cloud.settings().bootTime(Duration.ofSeconds(30));
    kube.edit("web", web -> web.with("recreate", idOf("web")));
    cluster.runSeconds(3);

    var pod = start(true, "web");
    cluster.runSeconds(5);
    assertThat(gate(pod)).isEqualTo("True Member");

    for (int second = 0; second < 50; second++) {
      cluster.runSeconds(1);
      assertThat(cloud.targets(address("web"), 80)).hasSize(2);
    }
    assertThat(octavia("loadbalancers")).hasSize(1);
  }
}
