package occm.octavia.scenario;

import static java.util.stream.Collectors.joining;
import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IsolationTest extends LoadBalancerScenario {
  private static final String REFUSED = "False LoadBalancerNotInvited";

  @Test
  void anotherNamespaceJoinsOnlyOnceItIsInvited() {

    create(aService("shop/web"));
    create(aService("shop/api").tcp(81).with("load-balancer-id", idOf("shop/web")));
    assertServes("shop/api");
    delete("shop/api");

    assertNoWrites(
        () ->
            create(
                aService("blog/web")
                    .tcp(82)
                    .with("load-balancer-id", idOf("shop/web"))
                    .with("share-with", "*")));
    assertThat(condition("blog/web")).isEqualTo(REFUSED);
    assertThat(explanation("blog/web"))
        .contains("blog to be added to the share-with annotation")
        .doesNotContain("shop");

    cluster.runSeconds(600);
    kube.edit("shop/web", web -> web.with("share-with", "wiki, blog"));
    cluster.runSeconds(8);
    assertServes("blog/web");
  }

  @Test
  void aGuestThatWasThereIsReadyWithOneWarningAndOpensNothing() {
    cluster.configure("namespace-isolation=false");
    create(aService("shop/web"));
    create(aService("blog/web").tcp(82).with("load-balancer-id", idOf("shop/web")));

    cluster.configure();
    assertNoWrites(() -> cluster.runSeconds(3 * DRIFT_CHECK));

    assertServes("blog/web");
    assertThat(kube.reasons()).containsOnlyOnce("LoadBalancerNotInvited");
    assertThat(kube.message("LoadBalancerNotInvited")).contains("share-with");

    cluster.addNode("c");
    edit("blog/web", web -> web.tcp(82, 83).from("192.0.2.0/24"));

    var address = address("shop/web");
    assertThat(condition("blog/web")).isEqualTo(REFUSED);
    assertThat(cloud.targets(address, 82)).hasSize(3);
    assertThat(cloud.carries("198.51.100.1", address, 82)).isFalse();
    assertThat(cloud.carries(address, 83)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aGroupSpansNamespacesOnlyByInvitation(boolean isolated) {
    cluster.configure("namespace-isolation=" + isolated);
    create(aService("blog/web").tcp(82).with("group", "shop/edge"));
    assertThat(condition("blog/web")).isEqualTo("False LoadBalancerNotFound");
    create(aService("shop/web").with("group", "edge"));
    assertThat(condition("blog/web")).isEqualTo(REFUSED);

    edit("shop/web", web -> web.with("share-with", "blog"));
    assertServes("blog/web");
    assertThat(octavia("loadbalancers")).hasSize(1);

    assertNoWrites(() -> edit("shop/web", web -> web.without("share-with")));
    assertServes("blog/web");
    assertThat(kube.message("LoadBalancerNotInvited")).contains("share-with");
  }

  @ParameterizedTest
  @CsvSource({"loadBalancerIP", "floating-ip"})
  void aKeptAddressStaysItsNamespaces(String setting) {

    create(aService("shop/web").with("keep-floatingip", "true"));
    var address = address("shop/web");
    delete("shop/web");
    UnaryOperator<ServiceDraft> ask =
        service ->
            setting.equals("floating-ip") ? service.with(setting, address) : service.at(address);

    assertNoWrites(() -> create(ask.apply(aService("blog/web"))));
    assertThat(condition("blog/web")).isEqualTo(REFUSED);

    create(ask.apply(aService("shop/next")));
    assertThat(address("shop/next")).isEqualTo(address);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAddressIsHandedOverOnlyToAnInvitedNamespace(boolean invited) {

    create(aService("shop/web").with("share-with", invited ? "blog" : ""));
    var address = address("shop/web");
    create(aService("blog/web").at(address));
    delete("shop/web");
    assertThat(address("blog/web")).isEqualTo(invited ? address : "");
  }

  @Test
  void aProtectedLoadBalancerIsAdoptedFromOutsideOnlyWithTheOperatorsTag() {

    create(aService("shop/web").with("deletion-protection", "true"));
    var id = idOf("shop/web");
    delete("shop/web");
    assertNoWrites(() -> create(aService("blog/web").with("adopt", id).with("recreate", id)));
    assertThat(explanation("blog/web")).contains("occm_share_blog");

    var tags =
        Stream.concat(
            strings(only("loadbalancers"), "tags").stream(), Stream.of("occm_share_blog"));
    byHand(
        "PUT",
        "loadbalancers/" + id,
        "{'loadbalancer':{'tags':[%s]}}"
            .formatted(tags.map("'%s'"::formatted).collect(joining(","))));
    edit("blog/web", web -> web.without("recreate"));
    assertThat(idOf("blog/web")).isEqualTo(id);
  }

  @Test
  void anothersVipPortCannotBeUsedToDetachItsAddress() {

    create(aService("shop/web"));
    assertNoWrites(
        () ->
            create(
                aService("blog/web")
                    .internal()
                    .with("port-id", text(only("loadbalancers"), "vip_port_id"))));
    assertServes("shop/web");
  }

  @Test
  void aLoadBalancerMadeByHandIsNoNamespaces() {

    var made =
        byHand(
            "POST",
            "loadbalancers",
            "{'loadbalancer':{'vip_subnet_id':'%s'}}".formatted(ids.privateSubnetId()));
    floatingIp(text(made, "vip_port_id"), "");
    assertNoWrites(() -> create(aService("web").with("load-balancer-id", text(made, "id"))));
    assertThat(condition("web")).isEqualTo(REFUSED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theAddressOfAGroupWhoseOwnerLeftIsOutOfAStrangersReach(boolean isolated) {
    cluster.configure("namespace-isolation=" + isolated);
    create(aService("shop/web").with("group", "edge"));
    create(aService("shop/api").tcp(81).with("group", "edge"));
    delete("shop/web");
    var address = address("shop/api");
    var vipPort = text(only("loadbalancers"), "vip_port_id");
    create(aService("blog/web").internal());

    assertNoWrites(() -> edit("blog/web", web -> web.with("hostname", address + ".example.org")));
    assertThat(explanation("blog/web")).doesNotContain(vipPort, "shop");
    edit("blog/web", web -> web.with("port-id", vipPort));
    edit("blog/web", web -> web.with("recreate", idOf("blog/web")));
    delete("blog/web");

    assertThat(rows(floatingIps(), "floating_ip_address", "port_id"))
        .containsExactly(address + " " + vipPort);
    assertServes("shop/api");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aServersPortIsRefusedAndKeepsItsFloatingIp(boolean internal) {
    var portId = text(port(a), "id");
    floatingIp(portId, "");
    var service = internal ? aService("web").internal() : aService("web");

    assertNoWrites(() -> create(service.with("port-id", portId)));

    assertThat(condition("web")).isEqualTo("False InvalidSetting");
    assertThat(explanation("web")).contains("Choose a port that is free");
  }

  @Test
  void anAddressAllocatedByHandStaysWithItsNamespaceUntilTheOperatorFreesIt() {
    var ip = floatingIp("", "");
    var address = text(ip, "floating_ip_address");
    create(aService("shop/web").at(address));
    create(aService("blog/web").at(address));

    delete("shop/web");
    cluster.runSeconds(600);
    assertThat(condition("blog/web")).isEqualTo(REFUSED);
    create(aService("shop/web").at(address));
    assertThat(address("shop/web")).isEqualTo(address);

    delete("shop/web");
    cloud.tenant().put(NETWORK, "floatingips/%s/tags".formatted(text(ip, "id")), "{\"tags\":[]}");
    cluster.runSeconds(600);
    assertThat(address("blog/web")).isEqualTo(address);
  }

  @Test
  void anInvitationOutlivesItsServiceOnAKeptAddress() {
    create(aService("shop/web").with("keep-floatingip", "true").with("share-with", "blog"));
    var address = address("shop/web");
    delete("shop/web");

    assertNoWrites(() -> create(aService("wiki/web").at(address)));
    create(aService("blog/web").at(address));

    assertThat(address("blog/web")).isEqualTo(address);
  }

  @Test
  void shareWithHasALimitAndCountsOnlyOnALoadBalancerService() {
    var names = IntStream.rangeClosed(0, 100).mapToObj(i -> "team-" + i).collect(joining(","));

    assertNoWrites(() -> create(aService("shop/web").with("share-with", names)));
    assertThat(condition("shop/web")).isEqualTo("False InvalidSetting");
    assertThat(explanation("shop/web")).contains("100");

    edit("shop/web", web -> web.with("share-with", ""));
    create(aService("shop/other").type("ClusterIP").with("share-with", "blog"));
    create(aService("blog/web").tcp(82).with("load-balancer-id", idOf("shop/web")));
    assertThat(condition("blog/web")).isEqualTo(REFUSED);
  }

  @Test
  void aStrangersSlowWriteHoldsUpNoLoadBalancerThatItNames() {
    create(aService("shop/web"));
    create(aService("blog/web").with("node-selector", "!retired"));
    var id = idOf("shop/web");
    kube.edit("blog/web", web -> web.with("adopt", id));
    settle();
    cloud.settings().updateTime(Duration.ofSeconds(30));
    cloud.calls().clear();

    kube.editNode("b", node -> node.label("retired", ""));
    cluster.runSeconds(3);
    assertThat(cloud.calls().writes()).hasSize(1);
    kube.edit("shop/web", web -> web.with("connection-limit", "9"));
    cluster.runSeconds(3);

    assertThat(cloud.calls().writes()).hasSize(2);
  }
}
