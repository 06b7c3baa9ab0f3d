package occm.octavia.scenario;

import static java.util.stream.Collectors.joining;
import static occm.core.model.ServicePort.Protocol.UDP;
import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Load balancers as earlier controllers left them. */
class InheritedTest extends LoadBalancerScenario {
  private static final String DESCRIPTION =
      "Floating IP for Kubernetes external service default/web from cluster kubernetes";

  private record Format(
      String name, String tags, String listener, String pool, String monitor, String member) {}

  private static final Format UPSTREAM =
      new Format(
          WEB, "['" + WEB + "']", "listener_0_" + WEB, "pool_0_" + WEB, "monitor_0_" + WEB, "%s");
  private static final Format V1_14 =
      new Format(
          WEB,
          "[]",
          "listener_0_" + WEB,
          "pool_0_" + WEB,
          "monitor_0_" + WEB + ")",
          "member_0_%s_" + WEB + "_");

  private Format inTree() {
    var name = ("a" + kube.get("web").uid().replace("-", "")).substring(0, 32);
    return new Format(
        name,
        "[]",
        "listener_" + name + "_0",
        "pool_" + name + "_0",
        "monitor_" + name + "_0",
        "member_" + name + "_0_%s");
  }

  private JsonNode build(Format format, String protocol, int port) {
    cluster.configure("create-monitor=true");
    var members =
        Stream.of(a, b)
            .map(
                node ->
                    "{'name':'%s','address':'%s','protocol_port':%d,'subnet_id':'%s'}"
                        .formatted(
                            format.member().formatted(node.name()),
                            node.address(),
                            30_000 + port,
                            ids.privateSubnetId()))
            .collect(joining(","));
    return byHand(
        "POST",
        "loadbalancers",
        """
        {'loadbalancer':{'name':'%s','tags':%s,'vip_subnet_id':'%s','listeners':[{'name':'%s','tags':%s,'protocol':'%s','protocol_port':%d,
          'insert_headers':%s,'default_pool':{'name':'%s','protocol':'%s','lb_algorithm':'ROUND_ROBIN','members':[%s],
          'healthmonitor':{'name':'%s','type':'%s','delay':5,'timeout':3,'max_retries':1}}}]}}"""
            .formatted(
                format.name(),
                format.tags(),
                ids.privateSubnetId(),
                format.listener(),
                format.tags(),
                protocol,
                port,
                protocol.equals("HTTP") ? "{'X-Forwarded-For':'true'}" : "{}",
                format.pool(),
                protocol,
                members,
                format.monitor(),
                "TCP"));
  }

  private String inherit(Format format) {
    var root = build(format, "TCP", 80);
    var address = text(floatingIp(text(root, "vip_port_id"), DESCRIPTION), "floating_ip_address");
    kube.publish("web", address);
    return address;
  }

  @Test
  void upstreamsIsTakenOverWithoutAWriteAndRemovedWhole() {
    kube.create(aService("web"));
    var address = inherit(UPSTREAM);

    assertNoWrites(this::settle);
    assertThat(address("web")).isEqualTo(address);
    assertConverged();

    edit("web", web -> web.type("ClusterIP"));
    assertNothingLeft();
  }

  @Test
  void inheritedResourcesAreStampedOnlyWhenAsked() {
    kube.create(aService("web"));
    inherit(UPSTREAM);
    cluster.configure("create-monitor=true", "tag-inherited-resources=true");

    settle();

    assertThat(Stream.of("loadbalancers", "listeners", "floatingips"))
        .allMatch(
            kind -> strings(only(kind), "tags").contains("occm_service_" + kube.get("web").uid()));
  }

  @Test
  void oneKnownOnlyByItsMembersStaysOursWhenTheyAreAllReplaced() {
    kube.create(aService("web").with("hostname", "web.example.com"));
    floatingIp(text(build(UPSTREAM, "TCP", 80), "vip_port_id"), DESCRIPTION);
    assertNoWrites(this::settle);
    cluster.stop();

    List.of("a", "b").forEach(kube::deleteNode);
    cluster.addNode("c");
    // While those servers run, the load balancer looks like another cluster's.
    assertNoWrites(this::settle);
    List.of(a, b).forEach(server -> cloud.servers().delete(server.id()));
    cluster.runSeconds(DRIFT_CHECK);

    assertThat(rows(members(), "name")).containsExactly("c");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOlderFormatKeepsItsIdAndAddressAndGoesWithItsService(boolean inTree) {
    kube.create(aService("web"));
    var address = inherit(inTree ? inTree() : V1_14);
    var before =
        List.of(
            rows(octavia("loadbalancers"), "id", "name"),
            rows(octavia("listeners"), "id"),
            rows(members(), "id"));

    settle();

    assertThat(
            List.of(
                rows(octavia("loadbalancers"), "id", "name"),
                rows(octavia("listeners"), "id"),
                rows(members(), "id")))
        .isEqualTo(before);
    assertThat(address("web")).isEqualTo(address);
    assertConverged();
    delete("web");
    assertNothingLeft();
  }

  @Test
  void anInternalInTreeOneStaysOwnedOnceItsIdIsWrittenBack() {
    kube.create(aService("web").internal());
    kube.publish("web", text(build(inTree(), "TCP", 80), "vip_address"));
    settle();
    cluster.stop();

    edit("web", web -> web.tcp(80, 443));

    assertThat(kube.reasons()).doesNotContain("SyncLoadBalancerFailed");
    assertThat(octavia("listeners")).hasSize(2);
  }

  @Test
  void anOldPortTagGoesWithItsGroup() {
    var service = kube.create(aService("web"));
    inherit(V1_14);
    var group =
        text(
            neutron(
                "security-groups",
                "{'security_group':{'name':'lb-sg-%s-default-web'}}".formatted(service.uid())),
            "id");
    var path = "ports/" + a.portIds().getFirst();
    cloud.tenant().put(NETWORK, path, "{\"port\":{\"security_groups\":[\"" + group + "\"]}}");
    cloud.tenant().put(NETWORK, path + "/tags", "{\"tags\":[\"" + group + "\",\"other\"]}");

    delete("web");

    assertNothingLeft();
    assertThat(strings(port(a), "tags")).containsExactly("other");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x-forwarded-for", "proxy-protocol"})
  void aValueThatUpstreamOverlookedCutsNoTraffic(String annotation) {
    kube.create(aService("web").with(annotation, "True"));
    inherit(UPSTREAM);

    assertNoWrites(this::settle);

    assertThat(kube.reasons())
        .contains("LoadBalancerProtocolLeft", "LoadBalancerAnnotationRespelt");
    assertThat(kube.get("web").ingress().getFirst().ipMode()).isEqualTo("VIP");
  }

  @Test
  void aUdpPortThatUpstreamMadeHttpIsReportedAndLeft() {
    kube.create(
        aService("web")
            .tcp()
            .port(UDP, 53)
            .internal()
            .with("x-forwarded-for", "true")
            .with("enable-health-monitor", "false"));
    kube.publish("web", text(build(UPSTREAM, "HTTP", 53), "vip_address"));

    settle();

    assertThat(rows(octavia("listeners"), "protocol")).containsExactly("HTTP");
    assertThat(kube.message("LoadBalancerProtocolLeft")).contains("Port 53 should be UDP");
  }

  @Test
  void aFloatingIpThatAnotherServiceKeptIsNotThisOnesToDelete() {
    var kept =
        text(
            floatingIp("", DESCRIPTION.replace("default/web", "default/earlier")),
            "floating_ip_address");
    create(aService("web").at(kept));

    delete("web");

    assertThat(rows(floatingIps(), "floating_ip_address")).containsExactly(kept);
  }
}
