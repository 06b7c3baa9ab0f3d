package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import occm.core.model.ServicePort.Protocol;
import occm.core.rig.Pods;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;

/** On ovn, removing a member takes the probes from every other member at its address. */
class OvnProbesTest extends LoadBalancerScenario {
  private final List<Integer> watched = new ArrayList<>();
  private final List<String> lost = new ArrayList<>();

  OvnProbesTest() {
    cluster.configure(
        "lb-provider=ovn",
        "lb-method=SOURCE_IP_PORT",
        "create-monitor=true",
        "manage-security-groups=true",
        "pod-members=true");
  }

  /**
   * Fails unless these ports of {@code web} carry traffic throughout, and all ends with its
   * monitors.
   */
  private void assertServesThroughout(Runnable change, Integer... ports) {
    watched.addAll(List.of(ports));
    change.run();
    for (int second = 0; second < 40; second++) {
      cluster.runSeconds(1);
      watched.stream()
          .filter(port -> !cloud.carries(address("web"), port))
          .forEach(port -> lost.add("port " + port + " at " + time.elapsed()));
    }
    assertThat(lost).isEmpty();
    assertServes("web");
    assertThat(octavia("healthmonitors")).hasSameSizeAs(octavia("pools"));
    assertConverged();
  }

  @Test
  void aNodePortChanges() {
    create(aService("web").tcp(80, 81));
    assertServesThroughout(
        () -> kube.edit("web", web -> web.tcp(80).port(Protocol.TCP, 81, 31_081)), 80);
  }

  @Test
  void aPortIsRemoved() {
    create(aService("web").tcp(80, 81));
    assertServesThroughout(() -> kube.edit("web", web -> web.tcp(80)), 80);
  }

  @Test
  void anotherServiceOfTheGroupLeaves() {
    create(aService("web").with("group", "edge"));
    create(aService("api").tcp(81).with("group", "edge"));
    assertServesThroughout(() -> kube.delete("api"), 80);
  }

  @Test
  void aNodeThatLeavesEveryPoolCostsNoMonitor() {
    create(aService("web").tcp(80, 81).with("group", "edge"));
    create(aService("api").tcp(82).with("group", "edge"));
    var before = rows(octavia("healthmonitors"), "id");
    assertServesThroughout(() -> kube.deleteNode("b"), 80, 81);
    assertThat(rows(octavia("healthmonitors"), "id")).isEqualTo(before);
  }

  @Test
  void aMonitorThatWouldNotBeMadeAgainIsLeftAndSoAreTheMembers() {
    create(aService("web").with("group", "edge"));
    create(aService("api").tcp(81).with("group", "edge"));
    edit("web", web -> web.with("mode", "paused"));
    delete("api");
    assertThat(explanation("api")).contains("would stop those of TCP 80");
    assertThat(cloud.carries(address("web"), 80)).isTrue();
  }

  @Test
  void theSimulatorLosesTheOtherPoolWhenAMemberIsRemovedByHand() {
    create(aService("web").tcp(80, 81));
    cluster.stop();
    byHand("PUT", "pools/" + text(octavia("pools").getLast(), "id") + "/members", "{'members':[]}");
    assertThat(cloud.carries(address("web"), 80)).isFalse();
  }

  @Test
  void podsGetNoMonitor() {
    kube.create(aService("web").with("members", "pods"));
    kube.setPods("web", List.of(Pods.ready("p", "10.244.0.5", "a")));
    settle();
    assertServes("web");
    assertThat(octavia("healthmonitors")).isEmpty();
  }

  @Test
  void theFirstMonitorIsMadeAloneAndTheOthersTogether() {
    var pendingAtEachCreate = new ArrayList<Long>();
    cloud.beforeWrite(
        call -> {
          if (call.is("POST", "lbaas/loadbalancers")) {
            pendingAtEachCreate.add(
                octavia("loadbalancers").stream()
                    .filter(one -> !one.path("provisioning_status").asString().equals("ACTIVE"))
                    .count());
          }
        });
    kube.create(aService("a"));
    kube.create(aService("b"));
    create(aService("web"));

    assertThat(pendingAtEachCreate).containsExactly(0L, 0L, 1L);
    List.of("a", "b", "web").forEach(this::assertServes);
  }
}
