package occm.e2e.guides;

import static occm.e2e.Polling.await;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import tools.jackson.databind.JsonNode;

class ServiceGuidesTest {
  @GuideTest("public-service.md")
  void aPublicServiceCarriesTrafficFromTheSourcesThatItAllows(Guide guide) {
    guide.apply();
    var address = guide.awaitReady("web");

    assertThat(guide.run("kubectl get")).contains(address);
    assertThat(floatingIps(guide, "floating_ip_address=" + address)).hasSize(1);
    assertThat(guide.cloud().carries("198.51.100.1", address, 80)).isTrue();
    int nodePort = guide.service("web").getSpec().getPorts().getFirst().getNodePort();
    assertThat(guide.cloud().tenant().list(NETWORK, "security-group-rules"))
        .anyMatch(rule -> rule.path("port_range_min").asInt(0) == nodePort);

    guide.run("kubectl patch");
    await("the ranges").until(() -> !guide.cloud().carries("198.51.100.1", address, 80));
    assertThat(guide.cloud().carries("192.0.2.1", address, 80)).isTrue();
  }

  @GuideTest("internal-service.md")
  void anInternalServicePublishesItsVipAndHasNoFloatingIp(Guide guide) {
    guide.apply();
    var address = guide.awaitReady("intranet");

    var balancer = guide.loadBalancer("intranet");
    assertThat(balancer.path("vip_address").asString()).isEqualTo(address);
    assertThat(balancer.path("vip_subnet_id").asString())
        .isEqualTo(guide.cloud().topology().privateSubnetId());
    assertThat(floatingIps(guide, "port_id=" + balancer.path("vip_port_id").asString())).isEmpty();
    assertThat(guide.cloud().carries(address, 80)).isTrue();
  }

  @GuideTest("keep-address.md")
  void anAllocatedAddressOutlivesItsService(Guide guide) {
    var request =
        "{\"floatingip\": {\"floating_network_id\": \"%s\"}}"
            .formatted(guide.cloud().topology().publicNetworkId());
    var allocated = guide.cloud().tenant().post(NETWORK, "floatingips", request);
    var address = allocated.at("/floatingip/floating_ip_address").asString();
    guide.with("203.0.113.50", address).apply();
    assertThat(guide.awaitReady("shop")).isEqualTo(address);

    assertComesBackAt(guide, address);
  }

  @GuideTest("keep-address.md")
  void aKeptAddressOutlivesItsService(Guide guide) {
    guide.with("loadBalancerIP: 203.0.113.50", "").apply();
    var address = guide.awaitReady("shop");
    guide.run("kubectl annotate");

    assertComesBackAt(guide, address);
  }

  @GuideTest("client-address.md")
  void theClientsAddressIsSentInAProxyHeaderOrInXForwardedFor(Guide guide) {
    guide.apply();
    guide.awaitReady("echo");
    assertThat(protocols(guide.loadBalancer("echo"))).containsExactly("TCP", "PROXYV2");

    guide.run("kubectl annotate");
    await("HTTP")
        .until(() -> protocols(guide.loadBalancer("echo")), List.of("HTTP", "HTTP")::equals);
    assertThat(
            guide.loadBalancer("echo").at("/listeners/0/insert_headers/X-Forwarded-For").asString())
        .isEqualTo("true");
  }

  @GuideTest("tls-barbican.md")
  void theListenerHoldsTheCertificateAndIsRenewedInPlace(Guide guide) {
    var first = guide.cloud().certificates().pkcs12();
    guide.with("SECRET_HREF", first).apply();
    guide.awaitReady("secure");
    var before = guide.loadBalancer("secure");
    assertThat(protocols(before)).containsExactly("TERMINATED_HTTPS", "HTTP");
    assertThat(certificate(before)).isEqualTo(first);

    var second = guide.cloud().certificates().pkcs12();
    guide.with("NEW_HREF", second).run("kubectl annotate");
    await("the renewal").until(() -> certificate(guide.loadBalancer("secure")), second::equals);
    assertThat(guide.loadBalancer("secure").at("/listeners/0/id"))
        .isEqualTo(before.at("/listeners/0/id"));
  }

  @GuideTest("pending-service.md")
  void aPendingServiceNamesItsMistakeAndServesOnceThatIsFixed(Guide guide) {
    guide.apply();
    await("the event")
        .untilAsserted(
            () ->
                assertThat(guide.run("kubectl describe"))
                    .containsPattern("SyncLoadBalancerFailed.*timeout-client-data.*one minute"));
    await("the condition").until(() -> guide.run("kubectl get").contains("one minute"));
    assertThat(guide.shell("kubectl get service stuck")).contains("<pending>");

    guide.run("kubectl annotate");
    assertThat(guide.cloud().carries(guide.awaitReady("stuck"), 80)).isTrue();
  }

  private static void assertComesBackAt(Guide guide, String address) {
    guide.shell("kubectl delete service shop");
    assertThat(floatingIps(guide, "floating_ip_address=" + address)).hasSize(1);
    guide.with("203.0.113.50", address).apply();
    assertThat(guide.awaitReady("shop")).isEqualTo(address);
    assertThat(guide.cloud().carries(address, 80)).isTrue();
  }

  private static List<JsonNode> floatingIps(Guide guide, String filter) {
    return guide.cloud().tenant().list(NETWORK, "floatingips?" + filter);
  }

  private static List<String> protocols(JsonNode balancer) {
    return List.of(
        balancer.at("/listeners/0/protocol").asString(""),
        balancer.at("/pools/0/protocol").asString(""));
  }

  private static String certificate(JsonNode balancer) {
    return balancer.at("/listeners/0/default_tls_container_ref").asString();
  }
}
