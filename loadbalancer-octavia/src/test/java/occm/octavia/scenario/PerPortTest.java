package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.api.Test;

class PerPortTest extends LoadBalancerScenario {
  private static final String RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges";

  @Test
  void oneServiceHasHttpTlsAndPlainTcp() {
    create(
        aService("web")
            .tcp(80, 443, 22)
            .portNames("http", "https", "ssh")
            .with("x-forwarded-for.80", "true")
            .with("default-tls-container-ref.https", cloud.certificates().pkcs12())
            .with("connection-limit.22", "10")
            .with(RANGES + ".ssh", "192.0.2.0/24"));

    assertServes("web");
    assertThat(rows(octavia("listeners"), "protocol", "protocol_port", "connection_limit"))
        .containsExactly("HTTP 80 -1", "TERMINATED_HTTPS 443 -1", "TCP 22 10");
    assertThat(
            IntStream.of(80, 443, 22)
                .filter(port -> cloud.carries("198.51.100.1", address("web"), port)))
        .containsExactly(80, 443);
    assertThat(cloud.carries("192.0.2.1", address("web"), 22)).isTrue();
    assertConverged();
  }

  @Test
  void tlsFieldsAreAppliedRepairedAndReset() {
    var fields =
        Map.of(
            "tls-versions",
            "TLSv1.3",
            "tls-ciphers",
            "ECDHE-RSA-AES128-GCM-SHA256",
            "alpn-protocols",
            "http/1.1",
            "sni-container-refs",
            cloud.certificates().container(),
            "backend-tls",
            "true",
            "backend-ca-ref",
            cloud.certificates().pem(),
            "x-forwarded-port",
            "true",
            "x-forwarded-proto",
            "true");
    create(
        aService("web").tcp(443).with("default-tls-container-ref", cloud.certificates().pkcs12()));
    var usual = tlsFields();

    edit(
        "web",
        web -> {
          fields.forEach(web::with);
          return web;
        });
    var chosen = tlsFields();
    assertThat(chosen).zipSatisfy(usual, (now, before) -> assertThat(now).isNotEqualTo(before));
    assertServes("web");
    assertConverged();

    byHand(
        "PUT",
        "listeners/" + text(only("listeners"), "id"),
        "{'listener':{'tls_versions':['TLSv1']}}");
    cluster.runSeconds(DRIFT_CHECK + 10);
    assertThat(tlsFields()).isEqualTo(chosen);

    edit(
        "web",
        web -> {
          fields.keySet().forEach(web::without);
          return web;
        });
    assertThat(tlsFields()).isEqualTo(usual);
    assertConverged();
  }

  private List<String> tlsFields() {
    return Stream.concat(
            Stream.of(
                    "tls_versions",
                    "tls_ciphers",
                    "alpn_protocols",
                    "sni_container_refs",
                    "insert_headers",
                    "tags")
                .map(only("listeners")::path),
            Stream.of("tls_enabled", "ca_tls_container_ref", "tags").map(only("pools")::path))
        .map(Object::toString)
        .toList();
  }

  @Test
  void aDeletedSniCertificateHoldsWritesUntilItIsDropped() {
    var second = cloud.certificates().pkcs12();
    create(
        aService("web")
            .with("default-tls-container-ref", cloud.certificates().pkcs12())
            .with("sni-container-refs", second));
    cloud.certificates().delete(second);
    assertNoWrites(
        () -> {
          cluster.addNode("c");
          settle();
        });
    assertThat(condition("web")).isEqualTo("False CertificateMissing");

    edit("web", web -> web.without("sni-container-refs"));
    assertServes("web");
    assertThat(members()).hasSize(3);
  }

  @Test
  void aChosenProbeGoesToTheNodePortAndLocalServicesGetKubeProxys() {
    cluster.configure("create-monitor-for-local=true");
    create(
        aService("web")
            .tcp(80, 443)
            .local(true)
            .with("health-monitor-url-path.443", "/ready")
            .with("health-monitor-type.443", "HTTPS")
            .with("health-monitor-expected-codes.443", "200-299"));
    create(aService("api"));

    assertThat(rows(octavia("healthmonitors"), "type", "url_path", "expected_codes"))
        .containsExactly("HTTP /healthz 200", "HTTPS /ready 200-299");
    assertThat(rows(members(), "protocol_port", "monitor_port"))
        .containsOnly("30080 32000", "30443", "30080");
    assertConverged();
  }

  @Test
  void eachServiceHasItsOwnProviderAndAChangeWaitsForRecreate() {
    create(aService("web").with("lb-provider", "ovn"));
    create(aService("api"));
    assertThat(rows(octavia("loadbalancers"), "provider")).containsExactly("ovn", "amphora");
    assertThat(rows(octavia("pools"), "lb_algorithm"))
        .containsExactly("SOURCE_IP_PORT", "ROUND_ROBIN");
    var address = address("web");

    assertNoWrites(() -> edit("web", web -> web.without("lb-provider")));
    assertThat(condition("web")).isEqualTo("False LoadBalancerChangeNeedsRecreate");

    followAnnotationIn("web", explanation("web"));
    assertThat(rows(octavia("loadbalancers"), "provider")).containsOnly("amphora");
    assertThat(address("web")).isEqualTo(address);
    assertServes("web");
  }
}
