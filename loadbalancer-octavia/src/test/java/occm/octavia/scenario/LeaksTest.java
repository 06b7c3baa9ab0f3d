package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import occm.core.model.Service;
import occm.core.rig.ApiServer;
import occm.core.rig.ServiceDraft;
import occm.core.safety.Mode;
import occm.octavia.inspect.Orphan;
import occm.octavia.inspect.Scope;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import occm.sim.Fault;
import occm.sim.model.Quota;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever the controller causes to exist, it removes, and nothing stays stuck. */
class LeaksTest extends LoadBalancerScenario {
  private final Operator operator = new Operator(cluster, cloud, time);

  @Test
  void aListenerQuotaRefusesServicesBeforeTheyCostAPort() {
    cloud.settings().quota(Quota.LISTENERS, 2);
    create(aService("web").tcp(80, 443));

    assertNoWrites(() -> IntStream.range(0, 3).forEach(i -> create(aService("more" + i))));

    assertThat(condition("more0")).isEqualTo("False QuotaExceeded");
  }

  @Test
  void eachServiceAbandonsOnePortAtMostAndRemovesItAfterARestart() {
    var foreign =
        neutron(
            "ports",
            "{'port':{'network_id':'%s','device_owner':'Octavia','device_id':'lb-earlier'}}"
                .formatted(ids.privateNetworkId()));
    cluster.runSeconds(4);
    refuseCreatesUnforeseeably();
    var names = List.of("s0", "s1", "s2");
    names.forEach(name -> kube.create(aService(name)));

    for (int round = 0; round < 6; round++) {
      cluster.runSeconds(100);
      assertThat(vipPorts()).hasSizeLessThanOrEqualTo(1 + names.size());
    }
    assertThat(explanation("s0")).contains("Quota has been met", "two minutes");
    cluster.stop();
    names.forEach(kube::delete);
    cluster.runSeconds(300);

    assertThat(vipPorts()).containsExactly(text(foreign, "id"));
    assertThat(kube.find("s0")).isEmpty();
  }

  @Test
  void aServiceGoesOnOnceItsAbandonedPortIsDeleted() {
    refuseCreatesUnforeseeably();
    create(aService("web"));

    cloud.settings().quota(Quota.POOLS, -1);
    cluster.runSeconds(300);

    assertThat(vipPorts()).containsExactly(text(only("loadbalancers"), "vip_port_id"));
    assertServes("web");
  }

  @Test
  void aCreateThatIsAcceptedListsNoVipPorts() {
    create(aService("web"));

    assertThat(cloud.calls().count(call -> call.query().contains("device_owner=Octavia"))).isZero();
    assertServes("web");
  }

  @Test
  void aServiceThatFailsBeforeItsCreateHoldsUpNoOther() {
    cluster.configure("max-concurrent-creates=1");
    var port =
        text(
            neutron("ports", "{'port':{'network_id':'%s'}}".formatted(ids.privateNetworkId())),
            "id");
    floatingIp(port, "mine");
    cloud.faults().always(call -> call.is("PUT", "floatingips/*"), new Fault.Status(403));
    create(aService("stuck").internal().with("port-id", port));

    create(aService("web"));

    assertThat(address("stuck")).isEmpty();
    assertServes("web");
  }

  @Test
  void anAddressGoesToTheServiceThatAsksForItAndIsReleasedWithThatOne() {
    create(aService("blue"));
    var address = address("blue");
    create(aService("green").at(address));
    cluster.runSeconds(600);
    assertThat(condition("green")).isEqualTo("False FloatingIpInUse");
    cloud.settings().tenantsChooseFloatingAddresses(false);

    delete("blue");

    assertThat(address("green")).isEqualTo(address);
    assertServes("green");
    delete("green");
    assertNothingLeft();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRestoredServiceLeavesNoSecurityGroup(boolean deletedAtOnce) {
    cluster.configure("manage-security-groups=true");
    create(aService("web"));
    var id = idOf("web");
    cluster.stop();
    vanish("web");
    kube.create(aService("web").with("adopt", id));
    kube.setFinalizers("web", List.of(Service.FINALIZER));
    if (!deletedAtOnce) {
      settle();
      assertThat(rows(groups(), "name")).singleElement().asString().contains(kube.get("web").uid());
    }

    delete("web");

    assertNothingLeft();
  }

  @Test
  void orphansShowsTheGroupOfAnEarlierServiceOfTheSameName() {
    cluster.configure("manage-security-groups=true");
    create(aService("web"));
    var old =
        neutron(
            "security-groups",
            "{'security_group':{'name':'lb-sg-%s-default-web','description':'Security Group for default/web Service LoadBalancer in cluster kubernetes'}}"
                .formatted(new UUID(1, 1)));

    assertThat(orphans()).containsExactly(text(old, "id"));
  }

  @Test
  void orphansSparesBothLoadBalancersOfAMove() {
    create(aService("one"));
    create(aService("two"));
    var both = idOf("one") + "," + idOf("two");
    cluster.stop();
    List.of("one", "two").forEach(this::vanish);
    assertThat(orphans()).isNotEmpty();

    kube.create(aService("guest").with("bound-to", "uid/" + both));

    assertThat(orphans()).isEmpty();
  }

  @Test
  void aServiceThatVanishesInReportModeIsCleanedUp() {
    cluster.mode = Mode.REPORT;
    create(aService("web"));
    kube.admission =
        service ->
            ApiServer.copy(
                service,
                service.deleting(),
                List.of(),
                service.annotations(),
                service.ingress(),
                service.condition());

    vanish("web");
    settle();

    assertNothingLeft();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a Node's", "10.0.15.200", "192.168.1.240"})
  void theStatusOfAnotherImplementationCountsForNothing(String old) {
    kube.create(aService("web"));
    kube.publish("web", old.equals("a Node's") ? a.addresses().getFirst() : old);

    settle();

    assertThat(address("web")).isEqualTo(text(only("floatingips"), "floating_ip_address"));
    assertThat(kube.get("web").annotations()).doesNotContainKey(ServiceDraft.full("moving-from"));
    assertServes("web");
    assertConverged();
  }

  @Test
  void aDeletedLoadBalancerStaysMissingThoughItsAnnotationsAreStrippedAndTheControllerRestarts() {
    create(aService("web"));
    cluster.stop();
    cloud.tenant().delete(NETWORK, "floatingips/" + text(only("floatingips"), "id"));
    byHand("DELETE", "loadbalancers/" + idOf("web") + "?cascade=true", "");
    kube.edit("web", web -> web.without("load-balancer-id").without("load-balancer-address"));
    settle();

    assertConverged();
    assertThat(condition("web")).isEqualTo("False LoadBalancerMissing");
  }

  private void refuseCreatesUnforeseeably() {
    cloud.settings().quota(Quota.POOLS, 0);
    cloud.faults().always(call -> call.is("GET", "lbaas/quotas/*"), new Fault.Status(403));
  }

  private void vanish(String name) {
    kube.setFinalizers(name, List.of());
    kube.delete(name);
  }

  private List<String> orphans() {
    return operator.orphans(new Scope.Live(operator::view, false)).search().run().orphans().stream()
        .map(Orphan::id)
        .toList();
  }
}
