package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FloatingIpMoveTest extends LoadBalancerScenario {
  private String usersAddress() {
    return text(floatingIp("", "mine"), "floating_ip_address");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLiveServiceMovesAndOnlyOurOwnAddressIsReleased(boolean keep) {
    create(aService("web").with("keep-floatingip", "" + keep));
    var old = address("web");
    var id = idOf("web");
    var first = usersAddress();
    var second = usersAddress();

    edit("web", web -> web.with("floating-ip", first));
    assertThat(address("web")).isEqualTo(first);
    assertThat(cloud.carries(old, 80)).isFalse();
    assertServes("web");

    edit("web", web -> web.with("floating-ip", second));
    assertThat(List.of(address("web"), idOf("web"))).containsExactly(second, id);
    assertConverged();

    delete("web");
    assertThat(rows(floatingIps(), "floating_ip_address"))
        .containsExactlyInAnyOrderElementsOf(
            keep ? List.of(old, first, second) : List.of(first, second));
  }

  @Test
  void anAddressThatCannotBeHadLeavesTheOldOneServing() {
    create(aService("web"));
    create(aService("api"));
    var old = address("web");
    for (var wanted : List.of(address("api"), "203.0.113.200")) {
      edit("web", web -> web.with("floating-ip", wanted));
      assertThat(condition("web")).startsWith("False");
      assertThat(explanation("web")).contains(wanted, "Set floating-ip to a free floating IP");
      assertThat(address("web")).isEqualTo(old);
      assertThat(cloud.carries(old, 80)).isTrue();
    }
    cluster.addNode("c");
    settle();
    assertThat(members()).hasSize(6);
  }

  @Test
  void aRefusedAttachPutsTheOldOneBack() {
    create(aService("web"));
    var old = address("web");
    var wanted = floatingIp("", "mine");
    cloud
        .faults()
        .always(call -> call.is("PUT", "floatingips/" + text(wanted, "id")), new Fault.Status(403));

    edit("web", web -> web.with("floating-ip", text(wanted, "floating_ip_address")));
    assertThat(cloud.carries(old, 80)).isTrue();
    assertThat(address("web")).isEqualTo(old);
  }

  @Test
  void removingTheAnnotationMovesNothing() {
    create(aService("web").with("floating-ip", usersAddress()));
    assertNoWrites(() -> edit("web", web -> web.without("floating-ip")));
    assertServes("web");
  }
}
