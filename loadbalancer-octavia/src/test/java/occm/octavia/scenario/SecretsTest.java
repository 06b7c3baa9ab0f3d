package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.KEY_MANAGER;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import occm.core.model.SecretRead;
import occm.core.rig.ServiceDraft;
import occm.core.safety.Mode;
import occm.octavia.inspect.Orphan;
import occm.octavia.inspect.Scope;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import occm.octavia.rig.Secrets;
import occm.sim.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Certificates from Secrets. */
class SecretsTest extends LoadBalancerScenario {
  private static final Instant SOON = Secrets.FAR.minus(Duration.ofDays(1));
  private final SecretRead.Found first = Secrets.issued(SOON);

  SecretsTest() {
    cluster.configure("tls-secrets=true");
    kube.putSecret("tls", first);
  }

  private static ServiceDraft secure() {
    return aService("web").tcp(443).with("tls-secrets", "tls");
  }

  private List<String> stored() {
    return rows(cloud.tenant().list(KEY_MANAGER, "secrets"), "secret_ref");
  }

  private String served() {
    return text(only("listeners"), "default_tls_container_ref");
  }

  private double expiry() {
    return cluster
        .controller()
        .meters
        .get("occm_certificate_expiry_timestamp_seconds")
        .tags("service", "web", "secret", "tls")
        .gauge()
        .value();
  }

  @ParameterizedTest
  @EnumSource(names = {"REPAIR", "REPORT"})
  void aRenewalIsServedWithinSecondsAndTheOldCopyGoes(Mode mode) {
    cluster.mode = mode;
    create(secure());
    var old = served();
    assertThat(expiry()).isEqualTo((double) SOON.getEpochSecond());

    kube.putSecret("tls", Secrets.issued(Secrets.FAR));
    for (int second = 0; second < 5; second++) {
      cluster.runSeconds(1);
      assertServes("web");
    }

    assertThat(stored()).containsExactly(served()).doesNotContain(old);
    assertThat(expiry()).isEqualTo((double) Secrets.FAR.getEpochSecond());
    assertThat(kube.reasons()).doesNotContain("DriftRepaired");
    assertConverged();
    delete("web");
    assertThat(stored()).isEmpty();
    assertThat(
            cluster.controller().meters.find("occm_certificate_expiry_timestamp_seconds").gauges())
        .isEmpty();
  }

  @Test
  void eachUseReachesItsFieldAndLeavesWithItsAnnotation() {
    kube.putSecret("other", Secrets.issued(SOON));
    create(
        secure()
            .with("tls-secrets", "tls, other")
            .with("client-ca-secret", "tls")
            .with("backend-tls", "true")
            .with("backend-ca-secret", "other"));

    var listener = only("listeners");
    assertThat(stored())
        .containsExactlyInAnyOrder(
            served(),
            strings(listener, "sni_container_refs").getFirst(),
            text(listener, "client_ca_tls_container_ref"),
            text(only("pools"), "ca_tls_container_ref"));
    assertThat(text(listener, "client_authentication")).isEqualTo("MANDATORY");

    edit(
        "web",
        web ->
            web.with("tls-secrets", "tls")
                .without("client-ca-secret")
                .without("backend-ca-secret"));
    assertThat(stored()).containsExactly(served());
    assertThat(text(only("listeners"), "client_authentication")).isEqualTo("NONE");
  }

  static Stream<Arguments> badSecrets() {
    var good = Secrets.issued(SOON);
    return Stream.of(
        Arguments.of(new SecretRead.Missing(), "SecretNotFound", "does not exist"),
        Arguments.of(
            Secrets.of("text", good.key().text()), "CertificateUnusable", "holds no certificate"),
        Arguments.of(
            Secrets.of(
                good.certificate().text() + "-----BEGIN CERTIFICATE-----\nMII", good.key().text()),
            "CertificateUnusable",
            "cut off"),
        Arguments.of(
            Secrets.of(good.certificate().text(), Secrets.issued(SOON).key().text()),
            "CertificateUnusable",
            "is not the key"),
        Arguments.of(
            new SecretRead.Found("Opaque", good.certificate(), good.key(), good.authority()),
            "CertificateUnusable",
            "type"),
        Arguments.of(
            Secrets.issued(Instant.EPOCH.plusSeconds(9)), "CertificateExpired", "expired at 1970"));
  }

  @ParameterizedTest
  @MethodSource("badSecrets")
  void aBadSecretLeavesTheLastGoodCertificateAlsoAfterARestart(
      SecretRead bad, String reason, String words) {
    create(secure());
    var good = served();

    kube.putSecret("tls", bad);
    cluster.stop();
    edit("web", web -> web.with("connection-limit", "9"));

    assertThat(condition("web")).isEqualTo("False " + reason);
    assertThat(explanation("web")).contains(words, "last good").doesNotContain("BEGIN PRIVATE");
    assertThat(rows(octavia("listeners"), "default_tls_container_ref", "connection_limit"))
        .containsExactly(good + " 9");
    assertThat(stored()).containsExactly(good);
  }

  @Test
  void aNewServiceWaitsForItsSecretWithOnlyItsOtherPortsOpen() {
    assertNoWrites(() -> create(aService("api").tcp(843).with("tls-secrets", "later")));
    create(aService("web").tcp(80, 443).with("tls-secrets.443", "later"));
    assertThat(rows(octavia("listeners"), "protocol", "protocol_port")).containsExactly("TCP 80");
    assertThat(List.of(condition("web"), condition("api"))).containsOnly("False SecretNotFound");
    assertThat(cloud.carries(address("web"), 80)).isTrue();

    kube.putSecret("later", first);
    settle();

    assertServes("web");
    assertServes("api");
    assertThat(rows(octavia("listeners"), "protocol"))
        .containsExactlyInAnyOrder("TCP", "TERMINATED_HTTPS", "TERMINATED_HTTPS");
  }

  @Test
  void aPortThatNamesASecretNotYetIssuedStaysAsItWas() {
    create(secure());
    var before = served();

    assertNoWrites(() -> edit("web", web -> web.with("tls-secrets", "later")));

    assertThat(explanation("web")).contains("TCP 443 stays as it was");
    assertThat(stored()).containsExactly(before);
  }

  @Test
  void aCopyThatSomeoneDeletedIsStoredAgainBeforeAnyOtherWrite() {
    create(secure());
    cloud.certificates().delete(served());

    cluster.addNode("c");
    settle();

    assertServes("web");
    assertThat(stored()).containsExactly(served());
    assertThat(members()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"default-tls-container-ref", "sni-container-refs", "backend-ca-ref"})
  void anotherNamespaceCannotUseACopy(String annotation) {
    create(secure().with("client-ca-secret", "tls"));
    var copy =
        text(
            only("listeners"),
            annotation.startsWith("backend")
                ? "client_ca_tls_container_ref"
                : "default_tls_container_ref");
    var thief =
        aService("blog/thief")
            .with("default-tls-container-ref", cloud.certificates().pkcs12())
            .with("backend-tls", "true")
            .with(annotation, copy);

    assertNoWrites(() -> create(thief));

    assertThat(explanation("blog/thief")).contains("another Service's Secret");
  }

  @Test
  void theAnnotationIsAnErrorWithoutTheKey() {
    cluster.configure();

    assertNoWrites(() -> create(secure()));

    assertThat(explanation("web")).contains("tls-secrets = true");
  }

  @Test
  void aMisspeltAnnotationOpensNothingInPlainText() {
    assertNoWrites(() -> create(aService("web").tcp(443).with("tls-secret", "tls")));

    assertThat(explanation("web")).contains("Rename it to loadbalancer.openstack.org/tls-secrets");
  }

  @Test
  void aPlainPortKeepsItsListenerWhileBarbicanRefusesTheCopy() {
    create(aService("web").tcp(443));
    cloud.faults().always(call -> call.is("POST", "secrets"), new Fault.Status(403));

    edit("web", web -> web.with("tls-secrets", "tls"));
    cluster.addNode("c");
    settle();

    assertThat(text(only("listeners"), "protocol")).isEqualTo("TCP");
    assertThat(cloud.targets(address("web"), 443)).hasSize(3);
    assertThat(explanation("web")).contains("Could not store Secret tls");
  }

  @Test
  void aRebuildKeepsTheCopy() {
    create(secure());
    var copy = served();

    edit("web", web -> web.with("recreate", idOf("web")));

    assertThat(stored()).containsExactly(copy).containsExactly(served());
  }

  @Test
  void orphansDeletesWhatADeadClusterLeft() throws InterruptedException {
    create(secure());
    var operator = new Operator(cluster, cloud, time);
    assertThat(operator.orphans(new Scope.Live(operator::view, false)).search().run().orphans())
        .isEmpty();

    var sweep = operator.orphans(new Scope.Departed(kube.get("kubernetes").uid()));
    var found = sweep.search().run().orphans();

    assertThat(found).map(one -> one.kind() + " " + one.verdict()).contains("CERTIFICATE PROVED");
    assertThat(
            sweep
                .delete(
                    found.stream().filter(one -> one.kind() == Orphan.Kind.CERTIFICATE).toList(),
                    _ -> {})
                .values())
        .singleElement()
        .asString()
        .contains("uses it");
    assertThat(sweep.delete(found, _ -> {})).isEmpty();
    assertThat(stored()).isEmpty();
  }
}
