package occm.octavia.scenario;

import static occm.core.model.ServicePort.Protocol.TCP;
import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.core.model.EndpointSlice;
import occm.core.rig.Pods;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No edit empties a pool that serves, or releases an address that is to be kept. */
class KeptServingTest extends LoadBalancerScenario {
  private static final String REFUSED = "False LoadBalancerWouldEmptyPool";
  private final EndpointSlice.Endpoint one = Pods.ready("web-1", "10.244.0.5", "a");
  private final EndpointSlice.Endpoint two = Pods.ready("web-2", "10.244.1.5", "b");

  KeptServingTest() {
    cluster.configure("pod-members=true", "manage-security-groups=true");
  }

  @ParameterizedTest
  @CsvSource({"members, nodes", "node-selector, pool=none"})
  void podsServeOnUntilTheyGo(String annotation, String value) {
    kube.create(aService("web").tcp().port(TCP, 80, 0).with("members", "pods"));
    kube.setPods("web", List.of(one, two));
    settle();
    kube.edit("web", web -> web.with(annotation, value));
    assertThat(new Operator(cluster, cloud, time).plan("web").plan().errors()).isNotEmpty();

    assertNoWrites(this::settle);
    assertThat(condition("web")).isEqualTo(REFUSED);

    kube.setPods("web", List.of(two));
    settle();
    assertThat(cloud.targets(address("web"), 80)).containsExactly(two.address());
  }

  @ParameterizedTest
  @CsvSource({
    "node-selector, pool=none, LoadBalancerWouldEmptyPool",
    "members, pods, LoadBalancerWouldEmptyPool",
    "node-selector, pool in web, InvalidSetting"
  })
  void nodesServeOnUntilTheyGo(String annotation, String value, String reason) {
    List.of("a", "b").forEach(name -> kube.editNode(name, node -> node.label("pool", "web")));
    cluster.addNode("c");
    create(aService("web").with("node-selector", "pool=web"));

    assertNoWrites(() -> edit("web", web -> web.with(annotation, value)));
    assertThat(condition("web")).isEqualTo("False " + reason);

    kube.deleteNode("b");
    settle();
    assertThat(cloud.targets(address("web"), 80)).containsExactly(a.address());
  }

  @ParameterizedTest
  @CsvSource({
    "keep-floatingip, internal",
    "deletion-protection, internal",
    "keep-floatingip, move",
    "deletion-protection, move"
  })
  void anAddressThatAnEditGivesUpStaysInTheProject(String annotation, String change) {
    create(aService("web").with(annotation, "true"));
    var address = address("web");
    var other = text(floatingIp("", ""), "floating_ip_address");

    edit("web", web -> change.equals("move") ? web.with("floating-ip", other) : web.internal());
    assertThat(address("web")).isNotEqualTo(address);
    delete("web");

    assertThat(rows(floatingIps(), "floating_ip_address")).contains(address);
  }

  @Test
  void aPodOnTheHostsNetworkDrainsWhileItsSuccessorListensOnAnotherPort() {
    cluster.configure("pod-members=true", "drain-members=true");
    kube.create(aService("web").with("members", "pods"));
    var old = Pods.ready("web-old", a.address(), "a");
    kube.setPods("web", List.of(old));
    settle();

    kube.setPods("web", List.of(Pods.terminating(old)));
    kube.put(
        "web-new",
        new EndpointSlice(
            kube.get("web").name(),
            List.of(new EndpointSlice.Port("", 9090)),
            List.of(Pods.ready("web-new", a.address(), "a"))));
    settle();

    assertThat(rows(members(), "name", "protocol_port", "weight"))
        .containsExactlyInAnyOrder("web-old 8080 0", "web-new 9090 1");
    assertConverged();
  }
}
