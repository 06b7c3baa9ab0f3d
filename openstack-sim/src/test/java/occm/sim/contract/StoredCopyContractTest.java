package occm.sim.contract;

import static occm.sim.http.Service.KEY_MANAGER;
import static occm.sim.http.Service.LOAD_BALANCER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.UUID;
import occm.sim.barbican.SampleCertificate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the copies of Kubernetes Secrets rely on. */
class StoredCopyContractTest extends OctaviaContract {
  private static final SampleCertificate SAMPLE = SampleCertificate.INSTANCE;

  @BeforeAll
  void needsBarbican() {
    assumeTrue(endpoint("key-manager").isPresent(), "needs Barbican");
  }

  private String store(JsonNode body) {
    var reference =
        send("POST", url(KEY_MANAGER, "secrets"), body.toString()).expect(201).asString();
    afterwards(() -> assertThat(send("DELETE", reference, "").status()).isIn(204, 404));
    return reference;
  }

  @Test
  void theNameFilterIsAPatternAndPagesGoByOffset() {
    var prefix = UUID.randomUUID().toString();
    var exact = store(SAMPLE.certificateSecret().put("name", prefix + "_a"));
    var alike = store(SAMPLE.certificateSecret().put("name", prefix + "-a"));
    store(SAMPLE.certificateSecret().put("name", prefix + "_b"));

    assertThat(list("name=" + prefix + "_a").findValuesAsString("secret_ref"))
        .containsExactlyInAnyOrder(exact, alike);
    assertThat(list("name=" + prefix + "_%2562").path("secrets")).as("decoded twice").hasSize(1);
    var first = list("limit=2&name=" + prefix + "%25");
    assertThat(first.path("secrets")).hasSize(2);
    assertThat(first.path("total").asInt()).isEqualTo(3);
    assertThat(list("limit=2&offset=2&name=" + prefix + "%25").path("secrets")).hasSize(1);
  }

  private JsonNode list(String query) {
    return send("GET", url(KEY_MANAGER, "secrets?" + query), "").json();
  }

  @Test
  void aPayloadHasALimit() {
    var large = SAMPLE.pkcs12Secret().put("payload", "A".repeat(20_004));

    assertThat(send("POST", url(KEY_MANAGER, "secrets"), large.toString()).status()).isEqualTo(413);
  }

  @Test
  void aListenerAsksForClientCertificatesOnlyWithAnAuthority() {
    createNetwork();
    var certificate = store(SAMPLE.pkcs12Secret());
    var authority = store(SAMPLE.certificateSecret());
    createBalancer("lb", "'vip_subnet_id':'$subnet'");
    settled("lb");
    add(
        "tls",
        "listener",
        "'loadbalancer_id':'$lb','protocol':'TERMINATED_HTTPS','protocol_port':443,'default_tls_container_ref':'"
            + certificate
            + "'");
    var off = "'client_authentication':'NONE','client_ca_tls_container_ref':null";
    assertHas(read("listeners/$tls"), "{" + off + "}");

    assertThat(
            put(
                    LOAD_BALANCER,
                    "lbaas/listeners/$tls",
                    "{'listener':{'client_authentication':'MANDATORY'}}")
                .status())
        .isEqualTo(400);
    var on =
        "'client_authentication':'MANDATORY','client_ca_tls_container_ref':'" + authority + "'";
    assertHas(update("tls", "listener", on), "{" + on + "}");
    assertHas(update("tls", "listener", off), "{" + off + "}");
    done(delete(LOAD_BALANCER, "lbaas/listeners/$tls"), 204);
  }
}
