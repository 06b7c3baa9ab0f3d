package occm.octavia.plan;

import static occm.octavia.rig.Given.row;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.model.observed.Lookup;
import occm.octavia.rig.Given;
import occm.openstack.barbican.Barbican;
import occm.openstack.barbican.Certificate;
import org.junit.jupiter.params.provider.Arguments;

/** The Octavia fields that only annotations of our own set. */
class OptionalFieldsTest extends PlanTable {
  private static final String CERTIFICATE = "https://barbican/v1/secrets/a";
  private static final String TAGS = String.join(", ", Given.WEB, Given.CLUSTER_TAG, Given.WEB_TAG);
  private static final String UNSUPPORTED = "error UnsupportedSetting";

  private static Given tls(Given given) {
    given
        .port80
        .listener
        .set("protocol", "TERMINATED_HTTPS")
        .set("defaultTlsContainerRef", CERTIFICATE)
        .set("tlsVersions", List.of("TLSv1.2", "TLSv1.3"));
    given.port80.pool.set("protocol", "HTTP");
    return given.annotate("default-tls-container-ref", CERTIFICATE);
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "a field that no annotation sets is someone else's",
            given -> tls(given).port80.listener.set("tlsCiphers", "AES"),
            SETTLED),
        row(
            "a field is marked in the write that sets it",
            given -> tls(given).annotate("tls-versions", "tlsv1.3"),
            "update listener TERMINATED_HTTPS 80: tls_versions [TLSv1.2, TLSv1.3] -> [TLSv1.3], tags [%1$s] -> [%1$s, occm_set_tls_versions]"
                .formatted(TAGS)),
        row(
            "a marked field is reset once its annotation has gone",
            given ->
                tls(given)
                    .port80
                    .listener
                    .tags(Given.WEB, Given.CLUSTER_TAG, Given.WEB_TAG, "occm_set_tls_versions"),
            "update listener TERMINATED_HTTPS 80: tls_versions [TLSv1.2, TLSv1.3] -> none, tags [%1$s, occm_set_tls_versions] -> [%1$s]"
                .formatted(TAGS)),
        row(
            "re-encryption is an update of the pool",
            given -> tls(given).annotate("backend-tls", "true"),
            "update pool of TCP 80: tls_enabled false -> true, tags [] -> [occm_set_tls_enabled]"),
        row(
            "a new pool with re-encryption gets a call of its own, since Octavia fails it in the first",
            given -> tls(given).annotate("backend-tls", "true").asNew(),
            "create load balancer " + Given.WEB,
            "create listener TERMINATED_HTTPS 80",
            "create HTTP pool of TCP 80",
            "set members of TCP 80: add a, b",
            "create floating IP on network public"),
        row(
            "an Octavia that lacks a field gets no write",
            given -> tls(given).annotate("alpn-protocols", "h2").octavia(19),
            UNSUPPORTED),
        row(
            "a missing SNI certificate stops the change",
            given ->
                tls(given)
                    .annotate("sni-container-refs", CERTIFICATE + "2")
                    .answer(
                        new Lookup.CertificateState(
                            Barbican.Reference.parse(CERTIFICATE + "2").orElseThrow(), true),
                        new Certificate(Certificate.State.MISSING, "")),
            "error CertificateUnavailable"),
        row(
            "a path gives the port an HTTP monitor",
            given -> given.annotate("health-monitor-url-path", "/ready"),
            "create HTTP monitor of TCP 80"),
        row(
            "ovn has no HTTP monitor",
            given -> given.ovn().annotate("health-monitor-type", "HTTP"),
            UNSUPPORTED),
        row(
            "a bad suffix changes nothing, and members still follow the Nodes",
            given ->
                given
                    .annotate("connection-limit.81", "1")
                    .annotate("connection-limit", "9")
                    .addNode("c", "10.0.0.13"),
            "set members of TCP 80: add c",
            INVALID),
        row(
            "a selector for one port leaves the others' members",
            given -> given.annotate("node-selector.80", "edge").nodes.get("a").label("edge", "yes"),
            "set members of TCP 80: remove b"));
  }
}
