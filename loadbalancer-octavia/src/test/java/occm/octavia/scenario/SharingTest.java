package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import occm.core.rig.ServiceDraft;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SharingTest extends LoadBalancerScenario {
  private static final String GUEST = "kube_service_kubernetes_default_guest";

  private ServiceDraft guest(String name, int port) {
    return aService(name)
        .tcp(port)
        .with("load-balancer-id", text(octavia("loadbalancers").getFirst(), "id"));
  }

  private void share() {
    create(aService("web"));
    create(guest("guest", 443));
  }

  @Test
  void aGuestTagsTheLoadBalancerBeforeItAddsAListener() {
    create(aService("web"));
    cloud.calls().clear();

    create(guest("guest", 443));

    assertThat(cloud.calls().writes().getFirst().body())
        .contains("tags", GUEST, WEB)
        .doesNotContain("listener");
    assertThat(address("guest")).isEqualTo(address("web"));
    assertConverged();
  }

  @ParameterizedTest
  @CsvSource({"web, guest, 443", "guest, web, 80"})
  void theLastToLeaveClearsUp(String first, String last, String remainingPort) {
    share();

    delete(first);
    assertThat(rows(octavia("listeners"), "protocol_port")).containsExactly(remainingPort);
    assertThat(text(only("floatingips"), "floating_ip_address")).isEqualTo(address(last));
    assertConverged();

    delete(last);
    assertNothingLeft();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void bothMayLeaveAtOnceEvenFromError(boolean inError) {
    share();
    if (inError) {
      cloud.loadBalancers().fail(idOf("web"));
    }

    kube.delete("guest");
    delete("web");

    assertNothingLeft();
    assertThat(kube.services()).hasSize(1);
  }

  @Test
  void theOwnersKeepHoldsAfterItHasLeft() {
    create(aService("web").with("keep-floatingip", "true"));
    create(guest("guest", 443));

    delete("web");
    delete("guest");

    assertThat(octavia("loadbalancers")).isEmpty();
    assertThat(floatingIps()).hasSize(1);
  }

  @Test
  void aGuestTakesAllItsListenersAlongWhateverItsPortsAreNow() {
    share();
    cluster.stop();
    kube.edit("guest", guest -> guest.tcp(8443));

    delete("guest");

    assertThat(rows(octavia("listeners"), "protocol_port")).containsExactly("80");
    assertThat(strings(only("loadbalancers"), "tags")).doesNotContain(GUEST);
  }

  @Test
  void anotherServicesHttpListenerHoldsItsTcpPort() {
    create(aService("web").with("x-forwarded-for", "true"));

    assertNoWrites(() -> create(guest("guest", 80).with("x-forwarded-for", "true")));

    assertThat(failure()).contains("TCP 80 is held by Service default/web");
  }

  @Test
  void aFullLoadBalancerOrAnInternalGuestIsRefused() {
    share();

    assertNoWrites(() -> create(guest("third", 8080)));
    assertThat(failure()).contains("it already has 2 Services", "max-shared-lb");

    assertNoWrites(() -> edit("third", ServiceDraft::internal));
    assertThat(failure()).contains("an internal Service cannot share");

    assertNoWrites(() -> delete("third"));
  }

  @Test
  void aLoadBalancerMadeByHandIsJoinedAndLeftAsItWas() {
    cluster.configure("namespace-isolation=false");
    var made =
        byHand(
            "POST",
            "loadbalancers",
            "{'loadbalancer':{'name':'kube_service_lookalike','vip_subnet_id':'%s'}}"
                .formatted(ids.privateSubnetId()));
    assertNoWrites(() -> create(guest("guest", 443)));
    assertThat(failure()).contains("it has no floating IP");

    floatingIp(text(made, "vip_port_id"), "");
    cluster.runSeconds(DRIFT_CHECK);
    assertThat(address("guest")).isNotEmpty();

    delete("guest");
    assertThat(strings(only("loadbalancers"), "tags")).isEmpty();
    assertThat(octavia("listeners")).isEmpty();
    assertThat(floatingIps()).hasSize(1);
  }

  @Test
  void anIdThatNamesNothingIsRefused() {
    assertNoWrites(() -> create(aService("web").with("load-balancer-id", "typo")));

    assertThat(failure()).contains("load-balancer-id is \"typo\"");
  }

  @Test
  void aGuestCanMoveOutAndBackIn() {
    share();

    edit("guest", guest -> guest.without("load-balancer-id"));
    assertThat(address("guest")).isNotEqualTo(address("web"));
    assertThat(octavia("listeners")).hasSize(2);
    assertThat(octavia("loadbalancers?tags=" + GUEST)).hasSize(1);

    edit("guest", guest -> guest.with("load-balancer-id", idOf("web")));
    assertThat(address("guest")).isEqualTo(text(only("floatingips"), "floating_ip_address"));
    assertThat(octavia("loadbalancers")).hasSize(1);
    assertConverged();
  }

  @Test
  void whileAMoveIsBlockedTheOldPoolFollowsTheNodes() {
    create(aService("web"));
    create(aService("mover"));
    edit("mover", mover -> mover.with("load-balancer-id", idOf("web")));
    assertThat(failure()).contains("TCP 80 is held");

    kube.deleteNode("a");
    settle();

    assertThat(rows(members(), "name")).containsExactly("b", "b");
  }

  @Test
  void aSharedLoadBalancerIsNotRecreated() {
    share();

    assertNoWrites(() -> edit("web", web -> web.with("recreate", idOf("web"))));

    assertThat(failure()).contains("not its only user");
  }
}
