package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.core.problem.Problem;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import occm.sim.Fault;
import occm.sim.model.Quota;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that serves is deleted for a change that will be refused. */
class ReplacementTest extends LoadBalancerScenario {
  private static final String TLS = "default-tls-container-ref";

  private final Operator operator = new Operator(cluster, cloud, time);

  @ParameterizedTest
  @CsvSource({
    "flavor-id, 00000000-0000-0000-0000-000000000000",
    "availability-zone, nowhere",
    "subnet-id, typo",
    "floating-subnet-id, typo"
  })
  void recreateWithASettingThatNamesNothingIsRefusedByPlanAndControllerAlike(
      String name, String value) {
    create(aService("web"));

    assertNoWrites(() -> edit("web", web -> web.with(name, value).with("recreate", idOf("web"))));

    assertThat(operator.plan("web").plan().errors())
        .map(Problem::message)
        .singleElement()
        .asString()
        .contains(name, value)
        .isEqualTo(failure());
    assertThat(cloud.carries(address("web"), 80)).isTrue();

    edit("web", web -> web.without(name));
    assertServes("web");
  }

  @Test
  void aPlanForANewServiceNamesTheFlavorsThatWork() {
    var flavor = cloud.loadBalancers().addFlavor("small");
    kube.create(aService("web").with("flavor-id", "large"));

    assertThat(operator.plan("web").plan().errors())
        .map(Problem::fix)
        .containsExactly("Remove it, or choose from " + flavor + ".");

    edit("web", web -> web.with("flavor-id", flavor));
    assertServes("web");
  }

  @Test
  void recreateIsRefusedIfTheAddressIsTakenOrCannotBeHad() {
    create(aService("web"));
    var taken = text(floatingIp(text(port(a), "id"), "mine"), "floating_ip_address");
    var id = idOf("web");
    cloud.settings().tenantsChooseFloatingAddresses(false);

    for (var wanted : List.of(taken, "203.0.113.99")) {
      edit("web", web -> web.at(wanted).with("recreate", id));

      assertThat(failure()).contains("Choose a spec.loadBalancerIP that is free.");
      assertThat(text(only("loadbalancers"), "id")).isEqualTo(id);
    }

    var free = text(floatingIp("", "mine"), "floating_ip_address");
    edit("web", web -> web.at(free));
    assertThat(address("web")).isEqualTo(free);
  }

  @Test
  void aChangeThatNeedsMoreThanTheQuotaDeletesNothing() {
    create(aService("web"));
    cloud.settings().quota(Quota.LISTENERS, 1);

    assertNoWrites(() -> edit("web", web -> web.tcp(81, 82)));
    assertThat(condition("web")).isEqualTo("False QuotaExceeded");

    cloud.settings().quota(Quota.LISTENERS, 2);
    cluster.runSeconds(DRIFT_CHECK);
    assertThat(condition("web")).isEqualTo("True Ready");
  }

  @Test
  void aPemSecretIsRefusedWhileThePortServesOn() {
    create(aService("web"));

    assertNoWrites(() -> edit("web", web -> web.with(TLS, cloud.certificates().pem())));
    assertThat(failure()).contains("PKCS12").doesNotContain("BEGIN");

    edit("web", web -> web.with(TLS, cloud.certificates().pkcs12()));
    assertThat(rows(octavia("listeners"), "protocol")).containsExactly("TERMINATED_HTTPS");
    assertThat(rows(octavia("pools"), "protocol")).containsExactly("HTTP");
    assertServes("web");
  }

  @Test
  void aRefusedListenerIsPutBackSparesTheOtherPortsAndIsNotTriedAgain() {
    // With another store, nothing can be checked beforehand.
    cluster.configure("container-store=external");
    create(aService("web").tcp(80, 443));
    var listeners = rows(octavia("listeners"), "id");
    var pools = rows(octavia("pools"), "id");

    edit("web", web -> web.with(TLS, cloud.certificates().pem()));

    assertThat(condition("web")).isEqualTo("False ReplacementRefused");
    assertThat(rows(octavia("listeners"), "id")).hasSize(2).containsAnyElementsOf(listeners);
    assertThat(rows(octavia("pools"), "id")).isEqualTo(pools);
    assertThat(List.of(80, 443)).allMatch(port -> cloud.carries(address("web"), port));
    assertConverged();

    edit("web", web -> web.with(TLS, cloud.certificates().pkcs12()));

    assertThat(rows(octavia("listeners"), "protocol")).containsOnly("TERMINATED_HTTPS");
    assertThat(kube.get("web").annotations())
        .doesNotContainKeys(ServiceDraft.full("replaced"), ServiceDraft.full("refused"));
    assertServes("web");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRebuildWithoutRoomForBothThatIsRefusedOrFailsToBootIsPutBack(boolean boots) {
    create(aService("web"));
    cloud.settings().quota(Quota.LOAD_BALANCERS, 1);
    var before = address("web") + rows(octavia("loadbalancers"), "vip_address", "flavor_id");
    var flavor = cloud.loadBalancers().addFlavor("large");
    if (boots) {
      cloud.loadBalancers().failNextBoot();
    } else {
      cloud.faults().always(call -> call.body().contains(flavor), new Fault.Status(400));
    }

    edit("web", web -> web.with("flavor-id", flavor).with("recreate", idOf("web")));
    settle();

    assertThat(address("web") + rows(octavia("loadbalancers"), "vip_address", "flavor_id"))
        .isEqualTo(before);
    assertThat(condition("web")).isEqualTo("False ReplacementRefused");
    assertThat(cloud.carries(address("web"), 80)).isTrue();
    assertConverged();

    edit("web", web -> web.without("flavor-id"));
    assertServes("web");
  }

  @Test
  void aPoolIsReplacedWithoutAGapAndKeepsItsWeights() {
    create(aService("web"));
    byHand(
        "PUT",
        "pools/%s/members/%s"
            .formatted(text(only("pools"), "id"), text(members().getFirst(), "id")),
        "{'member':{'weight':7}}");
    var weights = rows(members(), "name", "weight");
    kube.edit("web", web -> web.with("proxy-protocol", "v2"));

    for (int second = 0; second < 15; second++) {
      cluster.runSeconds(1);
      assertThat(cloud.carries(address("web"), 80)).as("after %d s", second).isTrue();
    }

    assertThat(text(only("pools"), "protocol")).isEqualTo("PROXYV2");
    assertThat(rows(members(), "name", "weight")).hasSameElementsAs(weights);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nothingIsWrittenWhileACertificateInUseIsMissing(boolean thenDropTls) {
    var certificate = cloud.certificates().pkcs12();
    create(aService("web").tcp(80, 443).with(TLS, certificate));
    cloud.certificates().delete(certificate);

    assertNoWrites(() -> cluster.runSeconds(DRIFT_CHECK));
    assertThat(condition("web")).isEqualTo("False CertificateMissing");
    assertNoWrites(
        () -> {
          cluster.addNode("c");
          settle();
        });

    edit("web", web -> web.with(TLS, thenDropTls ? "" : cloud.certificates().pkcs12()));

    assertThat(members()).hasSize(6);
    assertServes("web");
  }

  @Test
  void aGuestWaitsForItsHostsCertificateAndCanLeaveWithoutItsOwn() {
    var certificate = cloud.certificates().pkcs12();
    create(aService("web"));
    create(aService("guest").tcp(443).with("load-balancer-id", idOf("web")).with(TLS, certificate));
    cloud.certificates().delete(certificate);

    assertNoWrites(
        () -> {
          cluster.addNode("c");
          settle();
        });
    assertThat(condition("web")).isEqualTo("False CertificateMissing");

    delete("guest");
    cluster.runSeconds(DRIFT_CHECK);

    assertThat(members()).hasSize(3);
    assertServes("web");
  }

  @ParameterizedTest
  @ValueSource(strings = {"listener", "pool"})
  void whatSomeoneDisabledStaysDisabledWhenAnEditReplacesIt(String kind) {
    create(aService("web"));
    var before = text(only(kind + "s"), "id");
    byHand("PUT", kind + "s/" + before, "{'%s':{'admin_state_up':false}}".formatted(kind));

    edit("web", web -> web.with("x-forwarded-for", "true"));

    assertThat(text(only(kind + "s"), "id")).isNotEqualTo(before);
    assertThat(text(only(kind + "s"), "admin_state_up")).isEqualTo("false");
    assertThat(cloud.carries(address("web"), 80)).isFalse();
  }
}
