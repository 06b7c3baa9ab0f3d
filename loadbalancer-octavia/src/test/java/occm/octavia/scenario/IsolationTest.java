package occm.octavia.scenario;

import static java.util.stream.Collectors.joining;
import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IsolationTest extends LoadBalancerScenario {
  private static final String REFUSED = "False LoadBalancerNotInvited";

  private void isolate() {
    cluster.configure("namespace-isolation=true");
  }

  @Test
  void anotherNamespaceJoinsOnlyOnceItIsInvited() {
    isolate();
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
        .contains("blog to be added to the share-with annotation of Service shop/web");

    cluster.runSeconds(600);
    kube.edit("shop/web", web -> web.with("share-with", "wiki, blog"));
    cluster.runSeconds(8);
    assertServes("blog/web");
  }

  @Test
  void aGuestThatWasThereServesOnIsReportedAndOpensNothing() {
    create(aService("shop/web"));
    create(aService("blog/web").tcp(82).with("load-balancer-id", idOf("shop/web")));
    isolate();
    assertNoWrites(this::settle);
    assertThat(condition("blog/web")).isEqualTo(REFUSED);

    cluster.addNode("c");
    edit("blog/web", web -> web.tcp(82, 83).from("192.0.2.0/24"));
    var address = address("shop/web");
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
    assertThat(condition("blog/web")).isEqualTo(REFUSED);
  }

  @ParameterizedTest
  @CsvSource({"loadBalancerIP", "floating-ip"})
  void aKeptAddressStaysItsNamespaces(String setting) {
    isolate();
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
    isolate();
    create(aService("shop/web").with("share-with", invited ? "blog" : ""));
    var address = address("shop/web");
    create(aService("blog/web").at(address));
    delete("shop/web");
    assertThat(address("blog/web")).isEqualTo(invited ? address : "");
  }

  @Test
  void aProtectedLoadBalancerIsAdoptedFromOutsideOnlyWithTheOperatorsTag() {
    isolate();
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
    isolate();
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
    isolate();
    var made =
        byHand(
            "POST",
            "loadbalancers",
            "{'loadbalancer':{'vip_subnet_id':'%s'}}".formatted(ids.privateSubnetId()));
    floatingIp(text(made, "vip_port_id"), "");
    assertNoWrites(() -> create(aService("web").with("load-balancer-id", text(made, "id"))));
    assertThat(condition("web")).isEqualTo(REFUSED);
  }
}
