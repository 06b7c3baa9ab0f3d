package occm.e2e.guides;

import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import occm.sim.barbican.SampleCertificate;

class TlsGuideTest {
  @GuideTest(value = "tls.md", ownCluster = true)
  void thePortOpensWithItsSecretAndFollowsARenewal(Guide guide) {
    guide.apply(1);
    guide.awaitReason("secure", "SecretNotFound");
    assertThat(guide.cloud().calls().writes()).isEmpty();

    var first = issue(guide, "RSA");
    assertThat(guide.cloud().carries(guide.awaitReady("secure"), 443)).isTrue();
    var before = guide.loadBalancer("secure").at("/listeners/0");
    assertThat(before.path("protocol").asString()).isEqualTo("TERMINATED_HTTPS");
    var oldCopy = before.path("default_tls_container_ref").asString();

    issue(guide, "EC");
    await("the old copy is deleted")
        .until(
            () ->
                guide.cloud().calls().writes().stream()
                    .anyMatch(
                        call -> call.method().equals("DELETE") && oldCopy.endsWith(call.path())));
    var after = guide.loadBalancer("secure").at("/listeners/0");
    assertThat(after.path("id")).isEqualTo(before.path("id"));
    assertThat(after.path("default_tls_container_ref").asString())
        .isNotEmpty()
        .isNotEqualTo(oldCopy);
    assertThat(
            guide.cluster().controller().process().log()
                + guide.shell("kubectl get events -o yaml"))
        .doesNotContain(first.keyPem().lines().toList().get(3));
  }

  /** Does what cert-manager does for the page's Certificate. */
  private static SampleCertificate issue(Guide guide, String algorithm) {
    var name =
        guide.page().blocks("yaml").getFirst().replaceAll("(?s).*secretName: (\\S+).*", "$1");
    var issued =
        SampleCertificate.generate(
            "www.example.com", algorithm, Instant.parse("2100-01-01T00:00:00Z"));
    guide.folder().write("tls.crt", issued.certificatePem());
    guide.folder().write("tls.key", issued.keyPem());
    guide.shell(
        "kubectl create secret tls %s --cert=tls.crt --key=tls.key --dry-run=client -o yaml | kubectl apply -f -"
            .formatted(name));
    return issued;
  }
}
