package occm.octavia.scenario;

import static occm.core.model.ServicePort.Protocol.TCP;
import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import occm.core.model.EndpointSlice;
import occm.core.rig.Pods;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PodMembersTest extends LoadBalancerScenario {
  private final EndpointSlice.Endpoint one = Pods.ready("web-1", "10.244.0.5", "a");
  private final EndpointSlice.Endpoint two = Pods.ready("web-2", "10.244.1.5", "b");

  private void start(String... config) {
    cluster.configure("pod-members=true", String.join("\n", config));
    kube.create(aService("web").tcp().port(TCP, 80, 0).with("members", "pods"));
    pods(one, two);
  }

  private void pods(EndpointSlice.Endpoint... pods) {
    kube.setPods("web", List.of(pods));
    settle();
  }

  @ParameterizedTest
  @ValueSource(strings = {"amphora", "ovn"})
  void readyPodsAreTheMembersAndTheGroupFollowsThem(String provider) {
    start(
        "manage-security-groups=true",
        "lb-provider=" + provider,
        provider.equals("ovn") ? "lb-method=SOURCE_IP_PORT" : "");
    assertServes("web");
    assertThat(rows(members(), "name", "address", "protocol_port"))
        .containsExactly("web-1 10.244.0.5 8080", "web-2 10.244.1.5 8080");
    assertThat(rows(groups().getFirst().path("security_group_rules"), "port_range_min"))
        .containsExactly("8080");
    assertConverged();

    pods(one, Pods.unready(two));
    assertThat(cloud.targets(address("web"), 80)).containsExactly(one.address());
    assertThat(
            Stream.of(a, b)
                .filter(
                    node ->
                        strings(port(node), "security_groups")
                            .contains(text(groups().getFirst(), "id"))))
        .containsExactly(a);

    pods();
    assertThat(condition("web")).isEqualTo("False NoMembers");
    delete("web");
    assertNothingLeft();
  }

  @Test
  void changesThatComeWhileOctaviaWorksAreOneWrite() {
    start();
    cloud.settings().updateTime(Duration.ofSeconds(10));
    cloud.calls().clear();
    var pods = new ArrayList<>(List.of(one, two));
    for (int i = 0; i < 30; i++) {
      pods.add(Pods.ready("new-" + i, "10.244.0." + (10 + i), "a"));
      kube.setPods("web", pods);
      cluster.runSeconds(i % 4 == 0 ? 1 : 0);
    }
    settle();
    assertThat(members()).hasSize(32);
    assertThat(cloud.calls().writes()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"false, pods", "true, pod"})
  void anInvalidSettingLeavesThePodsInThePool(boolean allowed, String value) {
    start("manage-security-groups=true");
    cluster.configure("manage-security-groups=true", "pod-members=" + allowed);
    assertNoWrites(() -> edit("web", web -> web.with("members", value)));
    assertThat(condition("web")).isEqualTo("False InvalidSetting");
  }

  @Test
  void aLiveServiceChangesBetweenNodesAndPodsInPlace() {
    cluster.configure("pod-members=true");
    create(aService("web"));
    pods(one);
    var pool = text(only("pools"), "id");

    edit("web", web -> web.with("members", "pods"));
    assertThat(cloud.targets(address("web"), 80)).containsExactly(one.address());
    edit("web", web -> web.without("members"));
    assertThat(cloud.targets(address("web"), 80)).containsExactly(a.address(), b.address());
    assertThat(text(only("pools"), "id")).isEqualTo(pool);
  }

  @Test
  void underSteadyChangeEveryPortGetsItsTurn() {
    start();
    edit("web", web -> web.tcp(80, 81, 82).portNames("a", "b", "c"));
    pods(one);
    for (int i = 0; i < 20; i++) {
      kube.setPods("web", List.of(Pods.ready("new-" + i, "10.244.0." + (10 + i), "a")));
      cluster.runSeconds(1);
    }
    assertThat(rows(members(), "name"))
        .hasSizeGreaterThanOrEqualTo(3)
        .doesNotContain(one.podName());
  }

  @ParameterizedTest
  @CsvSource({"'', false", "pod-ranges=172.20.0.0/16, true"})
  void anAddressOutsideThePodRangesIsNoMemberWhateverNodeItNames(String config, boolean member) {
    start(config, "manage-security-groups=true");
    cloud.nodeNetwork().route("172.20.0.0/24", a);
    pods(one, Pods.ready("database", "172.20.0.9", "a"));

    assertThat(rows(members(), "address").contains("172.20.0.9")).isEqualTo(member);
    assertThat(condition("web"))
        .isEqualTo(member ? "True Ready" : "False LoadBalancerEndpointsRefused");
  }

  @Test
  void aPodOnTheHostsNetworkIsAMemberButAnotherServerIsNot() {
    start();

    pods(
        Pods.ready("web-1", a.address(), "a"),
        Pods.ready("web-2", cloud.servers().add("database").address(), "b"));

    assertThat(rows(members(), "address")).containsExactly(a.address());
  }

  @Test
  void anEndpointInANodesPodRangeNeedsNoNodeName() {
    start("manage-security-groups=true");

    pods(Pods.ready("web-3", "10.244.1.9", ""));

    assertServes("web");
    assertThat(cloud.targets(address("web"), 80)).containsExactly("10.244.1.9");
  }
}
