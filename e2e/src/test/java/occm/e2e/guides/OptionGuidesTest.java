package occm.e2e.guides;

import static occm.e2e.Polling.await;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.LoadBalancerIngress;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The guides to annotations that upstream lacks. */
class OptionGuidesTest {
  @GuideTest("ports.md")
  void eachPortHasItsOwnSettings(Guide guide) {
    guide.with("SECRET_HREF", guide.cloud().certificates().pkcs12()).apply();
    var address = guide.awaitReady("portal");
    assertThat(guide.loadBalancer("portal").path("listeners"))
        .map(listener -> listener.path("protocol").asString())
        .containsExactly("HTTP", "TERMINATED_HTTPS", "TCP");
    assertThat(
            IntStream.of(80, 443, 22)
                .filter(port -> guide.cloud().carries("198.51.100.1", address, port)))
        .containsExactly(80, 443);

    guide.run("kubectl annotate");
    await("the probe")
        .until(
            () -> guide.loadBalancer("portal").at("/pools/0/healthmonitor/url_path").asString(""),
            "/ready"::equals);
  }

  @GuideTest("tls-options.md")
  void theListenerAndThePoolHaveTheTlsFields(Guide guide) {
    var store = guide.cloud().certificates();
    var second = store.pkcs12();
    var authority = store.pem();
    guide
        .with("SECRET_HREF", store.pkcs12())
        .with("SECOND_HREF", second)
        .with("CA_HREF", authority)
        .apply();
    guide.awaitReady("bank");

    var balancer = guide.loadBalancer("bank");
    assertThat(
            Stream.of(
                "/listeners/0/sni_container_refs/0",
                "/listeners/0/tls_versions/0",
                "/listeners/0/insert_headers/X-Forwarded-Proto",
                "/pools/0/tls_enabled",
                "/pools/0/ca_tls_container_ref"))
        .map(field -> balancer.at(field).asString())
        .containsExactly(second, "TLSv1.3", "true", "true", authority);
  }

  @GuideTest("dual-stack.md")
  void bothAddressesCarryTraffic(Guide guide) {
    guide.apply();
    guide.awaitReady("both");
    assertThat(guide.service("both").getStatus().getLoadBalancer().getIngress())
        .map(LoadBalancerIngress::getIp)
        .allMatch(address -> guide.cloud().carries(address, 80))
        .map(address -> address.contains(":"))
        .containsExactly(false, true);
  }

  @GuideTest("move-address.md")
  void theServiceMovesAndKeepsItsLoadBalancer(Guide guide) {
    guide.apply();
    guide.awaitReady("api");
    var id = guide.loadBalancer("api").path("id");
    var request =
        "{\"floatingip\": {\"floating_network_id\": \"%s\"}}"
            .formatted(guide.cloud().topology().publicNetworkId());
    var address =
        guide
            .cloud()
            .tenant()
            .post(NETWORK, "floatingips", request)
            .at("/floatingip/floating_ip_address")
            .asString();

    guide.with("203.0.113.50", address).run("kubectl annotate");
    await("the move").until(() -> guide.awaitReady("api"), address::equals);
    assertThat(guide.cloud().carries(address, 80)).isTrue();
    assertThat(guide.loadBalancer("api").path("id")).isEqualTo(id);
  }

  @GuideTest("provider.md")
  void theServiceGetsItsOwnProvider(Guide guide) {
    guide.apply();
    assertThat(guide.cloud().carries(guide.awaitReady("fast"), 80)).isTrue();
    assertThat(guide.loadBalancer("fast").path("provider").asString()).isEqualTo("ovn");
  }

  @GuideTest("deletion-protection.md")
  void aProtectedLoadBalancerServesNothingUntilItIsAdopted(Guide guide) {
    guide.apply();
    var address = guide.awaitReady("vault");
    var id = guide.loadBalancer("vault").path("id").asString();
    guide.run("kubectl delete");
    assertThat(guide.cloud().carries(address, 80)).isFalse();

    guide.apply();
    guide.awaitReason("vault", "LoadBalancerProtected");
    guide.with("LOAD_BALANCER_ID", id).run("kubectl annotate");
    assertThat(guide.awaitReady("vault")).isEqualTo(address);
  }

  @GuideTest("local-traffic.md")
  void aLocalServiceAsksKubeProxy(Guide guide) {
    guide.apply();
    guide.awaitReady("local");
    var pool = guide.loadBalancer("local").at("/pools/0");
    assertThat(pool.at("/healthmonitor/url_path").asString()).isEqualTo("/healthz");
    assertThat(pool.at("/members/0/monitor_port").asInt())
        .isEqualTo(guide.service("local").getSpec().getHealthCheckNodePort());
  }
}
