package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import occm.core.model.ServicePort.Protocol;
import occm.core.rig.Pods;
import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ready only if connections are carried, and they are wherever the controller can see to that. */
class PathTest extends LoadBalancerScenario {
  private static final String MANAGED = "manage-security-groups=true";

  private void admit(int port, String range) {
    neutron(
        "security-group-rules",
        "{'security_group_rule':{'security_group_id':'%s','direction':'ingress','protocol':'tcp','port_range_min':%d,'port_range_max':%d,'remote_ip_prefix':'%s'}}"
            .formatted(strings(port(a), "security_groups").getFirst(), port, port, range));
  }

  /** Only {@code a} runs a pod. */
  private void onlyAAnswers() {
    cloud.answerAt((address, _) -> address.equals(a.address()));
  }

  private String routedSubnet() {
    cloud
        .tenant()
        .put(
            NETWORK,
            "routers/" + ids.routerId() + "/add_router_interface",
            "{\"subnet_id\":\"" + ids.storageSubnetId() + "\"}");
    return ids.storageSubnetId();
  }

  @Test
  void aClosedNodePortIsReportedAndItsRuleIsNoticedAtTheNextDriftCheck() {
    cluster.preparesNetwork = false;
    create(aService("web"));
    assertThat(cloud.carries(address("web"), 80)).isFalse();
    assertThat(condition("web")).isEqualTo("False NodePortBlocked");
    assertThat(explanation("web")).contains("a, b admits the node port TCP 30080 from 10.0.0.0/20");

    admit(30_080, "10.0.0.0/20");
    assertNoWrites(() -> cluster.runSeconds(DRIFT_CHECK));
    assertServes("web");
  }

  @Test
  void aRuleAddedSinceTheLastDriftCheckIsNotReportedAsMissing() {
    cluster.preparesNetwork = false;
    create(aService("web"));
    admit(30_081, "10.0.0.0/20");
    create(aService("api").tcp(81));

    assertServes("api");
    assertThat(kube.events)
        .noneMatch(event -> event.service().contains("api") && event.type().equals("Warning"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDriftCheckReadsTheNetworkOnceForAllServices(boolean open) {
    cluster.preparesNetwork = open;
    cluster.configure("pod-members=true");
    for (int i = 0; i < 8; i++) {
      kube.create(aService("web" + i).tcp(100 + i).with("members", "pods"));
      kube.setPods("web" + i, List.of(Pods.ready("p", "10.244.0." + (5 + i), "a")));
    }
    cluster.runSeconds(DRIFT_CHECK + 40);
    cloud.calls().clear();
    cluster.runSeconds(DRIFT_CHECK);

    assertThat(cloud.calls().count(call -> call.is("GET", "ports") || call.is("GET", "routers")))
        .isEqualTo(2);
    assertThat(cloud.calls().count(call -> call.is("GET", "security-groups"))).isEqualTo(1);
  }

  @Test
  void aNetworkThatCannotBeReadHoldsNothingUp() {
    cluster.configure(
        "subnet-id=" + ids.privateSubnetId(), "floating-network-id=" + ids.publicNetworkId());
    cloud.faults().always(call -> call.is("GET", "ports"), new Fault.Status(403));
    create(aService("web"));

    assertServes("web");
  }

  @Test
  void podsWithoutARouteAreReportedUntilTheyHaveOne() {
    cluster.preparesNetwork = false;
    cluster.configure(MANAGED, "pod-members=true");
    kube.create(aService("web").with("members", "pods"));
    kube.setPods("web", List.of(Pods.ready("p", "10.244.0.5", "a")));
    settle();
    assertThat(cloud.carries(address("web"), 80)).isFalse();
    assertThat(condition("web")).isEqualTo("False NoRouteToPods");
    assertThat(explanation("web"))
        .contains(
            "router " + ids.routerId(),
            "next hop " + a.address(),
            "port " + a.portIds().getFirst());

    cloud.nodeNetwork().route("10.244.0.0/24", a);
    cluster.runSeconds(DRIFT_CHECK);
    assertServes("web");
  }

  @Test
  void podsAreReachedFromAVipOnAnotherSubnet() {
    cluster.configure(MANAGED, "pod-members=true", "subnet-id=" + ids.privateSubnetId());
    kube.create(aService("web").with("members", "pods").with("subnet-id", routedSubnet()));
    kube.setPods("web", List.of(Pods.ready("p", "10.244.0.5", "a")));
    settle();

    assertServes("web");
  }

  @ParameterizedTest
  @CsvSource({"amphora, false", "amphora, true", "ovn, true"})
  void withManagedGroupsANodeOnAnotherSubnetIsReached(String provider, boolean routed) {
    cluster.configure(MANAGED, "subnet-id=" + ids.privateSubnetId());
    if (routed) {
      routedSubnet();
    }
    create(aService("web").with("lb-provider", provider));
    var c = cluster.addNode("c", ids.storageNetworkId());
    settle();

    assertServes("web");
    assertThat(cloud.targets(address("web"), 80)).contains(c.address());
    assertConverged();
  }

  @Test
  void ovnIsRefusedOnASubnetThatNoRouterJoinsToTheNodes() {
    cluster.configure(MANAGED, "subnet-id=" + ids.privateSubnetId());
    assertNoWrites(
        () ->
            create(
                aService("web")
                    .internal()
                    .with("lb-provider", "ovn")
                    .with("subnet-id", ids.storageSubnetId())));
    assertThat(condition("web")).isEqualTo("False SubnetsNotRouted");

    routedSubnet();
    cluster.runSeconds(DRIFT_CHECK + 40);
    assertServes("web");
  }

  @ParameterizedTest
  @CsvSource({
    "amphora, '', fd00:",
    "ovn, '', fd00:",
    "amphora, IPv6, fd00:",
    "amphora, IPv4, 203."
  })
  void anIpv6ServiceServesUnderAnIpv4Subnet(String provider, String annotated, String start) {
    cluster.configure(MANAGED, "subnet-id=" + ids.privateSubnetId());
    var subnet =
        Map.of("", "", "IPv4", ids.privateSubnetId(), "IPv6", ids.privateIpv6SubnetId())
            .get(annotated);
    create(aService("web").ipv6().with("lb-provider", provider).with("subnet-id", subnet));

    assertServes("web");
    assertThat(address("web")).startsWith(start);
    assertThat(rows(members(), "subnet_id")).containsOnly(ids.privateIpv6SubnetId());
    assertConverged();
  }

  @Test
  void ipv6MembersOnAnIpv4SubnetGetANewPoolAtTheSameAddress() {
    cluster.configure(MANAGED, "subnet-id=" + ids.privateSubnetId());
    create(aService("web").ipv6().with("subnet-id", ids.privateSubnetId()));
    var before = address("web");
    var members = "pools/" + text(only("pools"), "id") + "/members";
    cluster.stop();
    byHand("PUT", members, "{'members':[]}");
    byHand(
        "POST",
        members,
        "{'member':{'name':'a','address':'%s','protocol_port':30080,'subnet_id':'%s'}}"
            .formatted(a.addresses().getLast(), ids.privateSubnetId()));
    assertThat(cloud.carries(before, 80)).isFalse();
    edit("web", web -> web.without("subnet-id"));

    assertServes("web");
    assertThat(address("web")).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"amphora", "ovn"})
  void aLocalServiceLosesNothingOnDefaultSettings(String provider) {
    onlyAAnswers();
    kube.create(aService("web").local(true).with("lb-provider", provider));
    cluster.runSeconds(20);
    assertThat(condition("web"))
        .as("before the probes have failed")
        .isEqualTo("False Provisioning");
    settle();

    assertServes("web");
  }

  @Test
  void aRefusedProbeIsReportedAndTheMonitorComesWithItsRule() {
    cluster.preparesNetwork = false;
    onlyAAnswers();
    admit(30_080, "10.0.0.0/20");
    create(aService("web").local(true));
    assertThat(octavia("healthmonitors")).isEmpty();
    assertThat(cloud.carries(address("web"), 80)).isFalse();
    assertThat(condition("web")).isEqualTo("False NodePortBlocked");
    assertThat(explanation("web")).contains("health check port TCP 32000");

    admit(32_000, "10.0.0.0/20");
    cluster.runSeconds(DRIFT_CHECK);
    assertServes("web");
  }

  @Test
  void aChangeOfTheProbedPortReachesHaproxy() {
    create(aService("web").local(true));
    cloud.answerAt((_, port) -> port == 30_080);
    assertThat(cloud.carries(address("web"), 80)).isFalse();
    edit("web", web -> web.with("health-monitor-url-path", "/ready"));

    assertServes("web");
  }

  @ParameterizedTest
  @CsvSource({"true, True Ready", "false, False LoadBalancerLocalWithoutMonitor"})
  void localUdpOnOvnGoesOnlyToNodesWithAPodOrIsNotReady(boolean watchesPods, String expected) {
    cluster.configure(MANAGED, "create-monitor=true", "pod-members=" + watchesPods);
    onlyAAnswers();
    kube.create(
        aService("web").tcp().port(Protocol.UDP, 53).local(true).with("lb-provider", "ovn"));
    kube.setPods("web", List.of(Pods.ready("p", "10.244.0.5", "a")));
    settle();
    assertThat(condition("web")).isEqualTo(expected);
    assertThat(cloud.carriesAll("UDP", address("web"), 53)).isEqualTo(watchesPods);

    cloud.answerAt((address, _) -> address.equals(b.address()));
    kube.setPods("web", List.of(Pods.ready("q", "10.244.1.5", "b")));
    settle();
    assertThat(cloud.carriesAll("UDP", address("web"), 53)).isEqualTo(watchesPods);
  }

  @Test
  void localWithoutAMonitorGoesOnlyToNodesWithAPodWhereThoseAreKnown() {
    cluster.configure("pod-members=true");
    onlyAAnswers();
    kube.create(aService("web").local(true).with("enable-health-monitor", "false"));
    kube.setPods("web", List.of(Pods.ready("p", "10.244.0.5", "a")));
    settle();

    assertThat(condition("web")).isEqualTo("True Ready");
    assertThat(cloud.carries(address("web"), 80)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "x-forwarded-for, true, Proxy",
    "x-forwarded-proto, true, Proxy",
    "proxy-protocol, v2, Proxy",
    "backend-tls.80, true, Proxy",
    "default-tls-container-ref, , Proxy",
    "connection-limit, 9, VIP"
  })
  void kubeProxyMustNotGoRoundALoadBalancerThatChangesTheBytes(
      String name, String value, String mode) {
    create(aService("web").with(name, value == null ? cloud.certificates().pkcs12() : value));

    assertThat(kube.get("web").ingress().getFirst().ipMode()).isEqualTo(mode);
  }

  @Test
  void aTcpListenerOffersItsTlsMembersOnlyHttp1() {
    create(aService("web").with("backend-tls.80", "true"));

    assertThat(strings(only("pools"), "alpn_protocols")).containsExactly("http/1.1");
    edit("web", web -> web.without("backend-tls.80"));
    assertConverged();
  }

  @ParameterizedTest
  @CsvSource({
    "tls-ciphers, ECDHE-RSA-AES256-GCM-SHA348, SHA348",
    "tls-ciphers, ECDHE+AESGCM:HIHG, HIHG",
    "tls-ciphers, TLS_AES_128_GCM_SHA256, TLS 1.2",
    "tls-ciphers, !aNULL, TLS 1.2",
    "x-forwarded-port, true, proxy-protocol",
    "health-monitor-url-path, /a?b&c, without &"
  })
  void whatHaproxyWouldMisreadIsRefusedFirst(String name, String value, String hint) {
    var certificate = cloud.certificates().pkcs12();
    assertNoWrites(
        () ->
            create(
                aService("web")
                    .with("default-tls-container-ref", certificate)
                    .with("proxy-protocol", "v2")
                    .with(name, value)));

    assertThat(condition("web")).isEqualTo("False InvalidSetting");
    assertThat(explanation("web")).contains(hint);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TLS_AES_128_GCM_SHA256:ECDHE-ECDSA-CHACHA20-POLY1305",
        "ECDHE+AESGCM:!aNULL:@STRENGTH",
        "HIGH:!MD5",
        "AES128-SHA"
      })
  void aCipherListThatOpenSslKnowsIsTaken(String ciphers) {
    create(
        aService("web")
            .with("default-tls-container-ref", cloud.certificates().pkcs12())
            .with("tls-ciphers", ciphers));

    assertServes("web");
  }

  @Test
  void aUdpMonitorGetsOctaviasLeastDelay() {
    cluster.configure("create-monitor=true", "monitor-delay=2s", "monitor-timeout=1s");
    create(aService("web").port(Protocol.UDP, 53));

    assertThat(rows(octavia("healthmonitors"), "type", "delay"))
        .containsExactly("TCP 2", "UDP-CONNECT 3");
  }
}
