package occm.sim.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.sim.http.Service.KEY_MANAGER;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.rest.Json.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Base64;
import occm.sim.barbican.SampleCertificate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CertificateContractTest extends OctaviaContract {
  private static final SampleCertificate SAMPLE = SampleCertificate.INSTANCE;

  @BeforeAll
  void createBalancer() {
    assumeTrue(endpoint("key-manager").isPresent(), "needs Barbican");
    createNetwork();
    createBalancer("lb", "'vip_subnet_id':'$subnet'");
    settled("lb");
  }

  private String store(String collection, JsonNode body) {
    var reference =
        send("POST", url(KEY_MANAGER, collection), body.toString()).expect(201).asString();
    afterwards(() -> assertThat(send("DELETE", reference, "").status()).isIn(204, 404));
    return reference;
  }

  private String secret(JsonNode body) {
    return store("secrets", body);
  }

  private static String listener(int port, String reference) {
    return "'loadbalancer_id':'$lb','protocol':'TERMINATED_HTTPS','protocol_port':%d,'default_tls_container_ref':'%s'"
        .formatted(port, reference);
  }

  private Answer tryListener(String reference) {
    return post(
        LOAD_BALANCER, "lbaas/listeners", "{'listener':{" + listener(444, reference) + "}}");
  }

  @Test
  void aSecretShowsItsTypesAndGivesItsPayload() {
    var text = secret(SAMPLE.certificateSecret());

    assertHas(
        send("GET", text, "").json(),
        "{'secret_type':'certificate','content_types':{'default':'text/plain'},'name':null}");
    assertThat(send("GET", text + "/payload", "", "Accept", "text/plain").raw())
        .isEqualToIgnoringNewLines(SAMPLE.certificatePem());
    assertHas(
        send("GET", secret(SAMPLE.pkcs12Secret()), "").json(),
        "{'secret_type':'opaque','content_types':{'default':'application/octet-stream'}}");
  }

  @Test
  void aSecretWithoutAPayloadHasNoContentType() {
    var empty = secret(object("name", "empty"));

    assertThat(send("GET", empty, "").json().has("content_types")).isFalse();
    assertThat(send("GET", empty + "/payload", "", "Accept", "*/*").status()).isEqualTo(404);
    tryListener(empty).expectFault(400, "PKCS12 bundle is unreadable");
  }

  @Test
  void aPemSecretIsRefusedWhateverItsContentType() {
    tryListener(secret(SAMPLE.pemSecret())).expectFault(400, "PKCS12 bundle is unreadable");
    var encoded = Base64.getEncoder().encodeToString(SAMPLE.certificatePem().getBytes(UTF_8));
    tryListener(secret(SAMPLE.pkcs12Secret().put("payload", encoded)))
        .expectFault(400, "PKCS12 bundle is unreadable");
  }

  @Test
  void aContainerNeedsACertificateAndAKey() {
    var certificate = secret(SAMPLE.certificateSecret());
    var whole = SampleCertificate.container(certificate, secret(SAMPLE.keySecret()));
    var keyless = whole.deepCopy();
    keyless.withArrayProperty("secret_refs").remove(1);

    tryListener(store("containers", keyless)).expectFault(400, "Could not retrieve certificate");
    var reference = store("containers", whole);
    assertThat(send("GET", reference, "").json().path("secret_refs"))
        .containsExactlyInAnyOrderElementsOf(whole.path("secret_refs"));
    add("container", "listener", listener(445, reference));
    done(delete(LOAD_BALANCER, "lbaas/listeners/$container"), 204);
    assertThat(post(KEY_MANAGER, "containers", "{}").status()).isEqualTo(400);
  }

  /** Any other write would leave the load balancer pending for good, which no tenant can undo. */
  @Test
  void aListenerWhoseSecretWasDeletedCanBeGivenAnotherOrDeleted() {
    var first = secret(SAMPLE.pkcs12Secret());
    var second = secret(SAMPLE.pkcs12Secret());
    add("tls", "listener", listener(443, first));

    send("DELETE", first, "").expect(204);
    tryListener(first).expectFault(400, "Could not retrieve certificate");
    assertHas(
        update("tls", "listener", "'default_tls_container_ref':'" + second + "'"),
        "{'provisioning_status':'ACTIVE'}");

    send("DELETE", second, "").expect(204);
    update("lb", "loadbalancer", "'description':'still editable'");
    done(delete(LOAD_BALANCER, "lbaas/listeners/$tls"), 204);
  }
}
