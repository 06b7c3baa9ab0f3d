package occm.octavia.scenario;

import static occm.core.model.ServicePort.Protocol.UDP;
import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.KEY_MANAGER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ListenersTest extends LoadBalancerScenario {
  private static final String TLS = "default-tls-container-ref";

  private String certificate() {
    return cloud.certificates().container();
  }

  private List<String> protocols() {
    return octavia("listeners").stream()
        .map(
            listener ->
                text(listener, "protocol")
                    + " "
                    + text(listener, "protocol_port")
                    + " to "
                    + rows(octavia("pools?id=" + text(listener, "default_pool_id")), "protocol")
                        .getFirst())
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "proxy-protocol, true, TCP 80 to PROXY, Proxy",
    "proxy-protocol, v1, TCP 80 to PROXY, Proxy",
    "proxy-protocol, V2, TCP 80 to PROXYV2, Proxy",
    "proxy-protocol, false, TCP 80 to TCP, VIP",
    "x-forwarded-for, true, HTTP 80 to HTTP, Proxy",
    "x-forwarded-for, True, HTTP 80 to HTTP, Proxy"
  })
  void handlingAppliesToTcpPortsOnly(
      String annotation, String value, String expected, String ipMode) {
    create(aService("web").port(UDP, 53).with(annotation, value));

    assertThat(protocols()).containsExactlyInAnyOrder(expected, "UDP 53 to UDP");
    assertThat(kube.get("web").ingress().getFirst().ipMode()).isEqualTo(ipMode);
    assertConverged();
  }

  @Test
  void aListenerMakesWayBeforeItsPortChangesProtocol() {
    create(aService("web"));

    edit("web", web -> web.with("x-forwarded-for", "true"));
    assertThat(protocols()).containsExactly("HTTP 80 to HTTP");
    assertThat(text(only("listeners"), "insert_headers/X-Forwarded-For")).isEqualTo("true");

    edit("web", web -> web.with(TLS, certificate()));
    assertThat(protocols()).containsExactly("TERMINATED_HTTPS 80 to HTTP");

    edit("web", web -> web.without(TLS).without("x-forwarded-for").with("proxy-protocol", "v2"));
    assertThat(protocols()).containsExactly("TCP 80 to PROXYV2");
    assertThat(kube.reasons()).doesNotContain("SyncLoadBalancerFailed");
  }

  @Test
  void headersThatOthersAddedStay() {
    create(aService("web").with(TLS, certificate()).with("x-forwarded-for", "true"));
    byHand(
        "PUT",
        "listeners/" + text(only("listeners"), "id"),
        "{'listener':{'insert_headers':{'X-Forwarded-For':'true','X-Forwarded-Port':'true'}}}");

    edit("web", web -> web.without("x-forwarded-for"));

    assertThat(only("listeners").path("insert_headers").propertyNames())
        .containsExactly("X-Forwarded-Port");
  }

  @ParameterizedTest
  @CsvSource({
    "https://keys.example/v1/containers/0e4bd8c3-0000-0000-0000-000000000000, Barbican answered 404",
    "https://keys.example/v1/orders/1, containers/<ID> or secrets/<ID>",
    "secrets/.., containers/<ID> or secrets/<ID>"
  })
  void aCertificateThatCannotBeReadFailsTheService(String reference, String words) {
    assertNoWrites(() -> create(aService("web").with(TLS, reference)));

    assertThat(failure()).contains(TLS, words);
  }

  @Test
  void anExternalCertificateStoreNeedsNoBarbican() {
    var reference = certificate();
    cloud.settings().inCatalog(KEY_MANAGER, false);
    cluster.configure("container-store=external", TLS + "=" + reference);

    create(aService("web").port(UDP, 53));

    assertThat(protocols()).containsExactly("TERMINATED_HTTPS 80 to HTTP", "UDP 53 to UDP");
  }

  @Test
  void everySettingOfALiveServiceReachesTheCloud() {
    create(aService("web"));

    edit(
        "web",
        web ->
            web.affinity(true)
                .from(" 192.0.2.7/24", "2001:db8::/32")
                .with("connection-limit", "100")
                .with("timeout-client-data", "1")
                .with("timeout-member-data", "2")
                .with("timeout-member-connect", "3")
                .with("timeout-tcp-inspect", "4")
                .with("lb-method", "SOURCE_IP")
                .with("enable-health-monitor", "true")
                .with("health-monitor-delay", "9")
                .with("health-monitor-max-retries-down", "5"));

    assertThat(
            rows(
                octavia("listeners"),
                "connection_limit",
                "timeout_client_data",
                "timeout_member_data",
                "timeout_member_connect",
                "timeout_tcp_inspect"))
        .containsExactly("100 1 2 3 4");
    assertThat(strings(only("listeners"), "allowed_cidrs")).containsExactly("192.0.2.0/24");
    assertThat(rows(octavia("pools"), "lb_algorithm", "session_persistence/type"))
        .containsExactly("SOURCE_IP SOURCE_IP");
    assertThat(rows(octavia("healthmonitors"), "delay", "max_retries_down")).containsExactly("9 5");

    edit("web", web -> web.affinity(false).from().with("enable-health-monitor", "false"));

    assertThat(text(only("pools"), "session_persistence/type")).isEmpty();
    assertThat(strings(only("listeners"), "allowed_cidrs")).containsExactly("0.0.0.0/0");
    assertThat(octavia("healthmonitors")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "flavor-id, big",
    "availability-zone, north",
    "subnet-id, elsewhere",
    "port-id, given",
    "floating-network-id, other"
  })
  void whatCannotChangeInPlaceRaisesAnEvent(String annotation, String value) {
    cluster.configure("subnet-id=" + ids.privateSubnetId());
    create(aService("web"));

    assertNoWrites(() -> edit("web", web -> web.with(annotation, value)));

    assertThat(kube.message("LoadBalancerChangeNeedsRecreate"))
        .contains("loadbalancer.openstack.org/recreate: " + idOf("web"));
  }

  @Test
  void flavorAndZoneAreSentAtCreation() {
    var flavor = cloud.loadBalancers().addFlavor("big");
    cloud.loadBalancers().addZone("north");
    cluster.configure("availability-zone=north");

    create(aService("web").with("flavor-id", flavor));

    assertThat(rows(octavia("loadbalancers"), "flavor_id", "availability_zone"))
        .containsExactly(flavor + " north");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4, 5, 11, 13, 15})
  void anOlderOctaviaIsSentOnlyWhatItKnows(int minor) {
    cloud.settings().octaviaMinorVersion(minor);
    cluster.configure("create-monitor=true", "availability-zone=" + (minor < 14 ? "north" : ""));

    create(aService("web").port(UDP, 53).local(true));

    assertThat(address("web")).isNotEmpty();
    assertThat(rows(octavia("healthmonitors"), "type"))
        .containsExactlyInAnyOrder("HTTP", "UDP-CONNECT");
    assertThat(kube.reasons()).doesNotContain("LoadBalancerSourceRangesIgnored");
    assertConverged();
    delete("web");
    assertNothingLeft();
  }

  @Test
  void withoutTagsALoadBalancerThatStartsEmptyIsStillKnown() {
    cloud.settings().octaviaMinorVersion(4);
    cluster.configure("provider-requires-serial-api-calls=true");

    create(aService("web"));

    assertThat(address("web")).isNotEmpty();
  }

  @Test
  void nothingOpensWhereItsRangesCannotBeEnforced() {
    cloud.settings().octaviaMinorVersion(11);
    assertNoWrites(() -> create(aService("closed").from("192.0.2.0/24")));
    assertThat(failure()).contains("cannot enforce the source ranges");

    create(aService("web").from("0.0.0.0/0"));
    assertNoWrites(() -> edit("web", web -> web.from("192.0.2.0/24").tcp(80, 443)));

    cluster.configure("allow-unenforced-source-ranges=true");
    settle();
    assertThat(octavia("listeners")).hasSize(3);
  }

  @Test
  void rangesOfTheOtherFamilyAloneOpenNothing() {
    assertNoWrites(() -> create(aService("web").from("2001:db8::/32")));

    assertThat(failure()).contains("admit no IPv4 client");
  }

  @Test
  void usersTagsComeAndGoAndOthersStay() {
    create(
        aService("web")
            .with("load-balancer-tags", "team=a, prod")
            .with("listener-tags", "x")
            .with("pool-tags", "y"));
    var tags = new ArrayList<>(strings(only("loadbalancers"), "tags"));
    tags.add("by-hand");
    byHand(
        "PUT",
        "loadbalancers/" + idOf("web"),
        "{'loadbalancer':{'tags':['" + String.join("','", tags) + "']}}");
    assertThat(strings(only("pools"), "tags")).containsExactly("y");
    cluster.stop();

    edit("web", web -> web.with("load-balancer-tags", "prod").without("pool-tags"));

    assertThat(strings(only("loadbalancers"), "tags"))
        .contains("prod", "by-hand", WEB)
        .doesNotContain("team=a");
    assertThat(strings(only("listeners"), "tags")).contains("x", WEB);
    assertThat(strings(only("pools"), "tags")).isEmpty();
    assertConverged();
  }
}
