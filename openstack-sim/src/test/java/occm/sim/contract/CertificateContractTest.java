package occm.sim.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.sim.http.Service.KEY_MANAGER;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.rest.Json.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Base64;
import java.util.List;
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
  void aListenerWhoseSecretWasDeletedCanBeGivenAnotherOrBeDeletedWithNone() {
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
    assertHas(read("listeners/$tls"), "{'provisioning_status':'ERROR'}");

    assertHas(
        update("tls", "listener", "'default_tls_container_ref':null,'default_pool_id':null"),
        "{'provisioning_status':'ACTIVE','default_tls_container_ref':null}");
    done(delete(LOAD_BALANCER, "lbaas/listeners/$tls"), 204);
    get(LOAD_BALANCER, "lbaas/listeners/$tls").expectFault(404, "not found");
  }

  @Test
  void tlsFieldsHaveDefaultsWhichANullBringsBack() {
    var second = secret(SAMPLE.pkcs12Secret());
    add("fields", "listener", listener(446, secret(SAMPLE.pkcs12Secret())));
    var usual = read("listeners/$fields");
    assertHas(
        usual,
        "{'tls_versions':['TLSv1.2','TLSv1.3'],'alpn_protocols':['h2','http/1.1','http/1.0']}");
    var chosen =
        "'tls_versions':['TLSv1.3'],'tls_ciphers':'TLS_AES_128_GCM_SHA256','alpn_protocols':['http/1.1','h2'],'sni_container_refs':['"
            + second
            + "']";

    assertHas(update("fields", "listener", chosen), "{" + chosen + "}");

    var reset =
        update(
            "fields",
            "listener",
            "'tls_versions':null,'tls_ciphers':null,'alpn_protocols':null,'sni_container_refs':[]");
    for (var field :
        List.of("tls_versions", "tls_ciphers", "alpn_protocols", "sni_container_refs")) {
      assertThat(reset.path(field)).as(field).isEqualTo(usual.path(field));
    }
    put(LOAD_BALANCER, "lbaas/listeners/$fields", "{'listener':{'tls_versions':['TLSv9']}}")
        .expectFault(400, "Invalid TLS versions");
    put(
            LOAD_BALANCER,
            "lbaas/listeners/$fields",
            "{'listener':{'sni_container_refs':['" + secret(SAMPLE.pemSecret()) + "']}}")
        .expectFault(400, "PKCS12 bundle is unreadable");
    done(delete(LOAD_BALANCER, "lbaas/listeners/$fields"), 204);
  }

  @Test
  void aPoolCreatedWithTlsOffersHttp2AndANullDoesNotBringThatBack() {
    assumeTrue(hasVersion(24), "needs Octavia 2.24");
    add(
        "offering",
        "pool",
        "'loadbalancer_id':'$lb','protocol':'TCP','lb_algorithm':'ROUND_ROBIN','tls_enabled':true");
    var byDefault = "{'alpn_protocols':['h2','http/1.1','http/1.0']}";
    assertHas(read("pools/$offering"), byDefault);

    assertHas(
        update("offering", "pool", "'alpn_protocols':['http/1.1']"),
        "{'alpn_protocols':['http/1.1']}");
    assertHas(update("offering", "pool", "'alpn_protocols':null"), "{'alpn_protocols':null}");
    done(delete(LOAD_BALANCER, "lbaas/pools/$offering"), 204);
  }

  @Test
  void aPoolsAuthorityIsAPemSecret() {
    var fields =
        "'tls_enabled':true,'ca_tls_container_ref':'" + secret(SAMPLE.certificateSecret()) + "'";
    add(
        "pool",
        "pool",
        "'loadbalancer_id':'$lb','protocol':'HTTP','lb_algorithm':'ROUND_ROBIN'," + fields);
    assertHas(read("pools/$pool"), "{" + fields + "}");

    var gone = secret(SAMPLE.certificateSecret());
    send("DELETE", gone, "").expect(204);
    put(LOAD_BALANCER, "lbaas/pools/$pool", "{'pool':{'ca_tls_container_ref':'" + gone + "'}}")
        .expectFault(400, "Could not retrieve certificate");

    var off = "'tls_enabled':false,'ca_tls_container_ref':null";
    assertHas(update("pool", "pool", off), "{" + off + "}");
    done(delete(LOAD_BALANCER, "lbaas/pools/$pool"), 204);
  }
}
