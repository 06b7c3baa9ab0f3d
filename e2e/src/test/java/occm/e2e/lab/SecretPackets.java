package occm.e2e.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import occm.e2e.Polling;
import occm.e2e.lab.Call.Transport;
import occm.e2e.lab.TlsSecret.Algorithm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a client sees of certificates from Secrets. */
class SecretPackets extends Packets {
  @RegisterExtension static final LabBed bed = LabBed.managed("tls-secrets=true");

  private static final String HOST = "www.example.com";
  private static final String ANSWERED = "status 200";

  @Test
  @AtOnce
  void aRenewalLosesNoConnectionWithEitherKindOfKey() {
    var first = put("renewed", Algorithm.RSA, HOST);
    var other = put("other", Algorithm.EC, "other.example.com");
    var service = bed.create("renewed", "tls-secrets=renewed,other");
    service.awaitReady();
    var call = service.call(80).over(Transport.TLS);
    bed.outside().assertServes(call);
    assertThat(fetch(service, HOST, first)).endsWith(ANSWERED);
    assertThat(fetch(service, "other.example.com", other)).endsWith(ANSWERED);

    var done = new AtomicBoolean();
    var meanwhile = bed.outside().caller().callUntil(call, done::get);
    try {
      for (var key : List.of(Algorithm.EC, Algorithm.RSA)) {
        var renewed = put("renewed", key, HOST);
        awaitAnswer(service, renewed);
        assertThat(fetch(service, HOST, first)).doesNotEndWith(ANSWERED);
      }
      awaitCopies(service, 2);
    } finally {
      done.set(true);
    }
    assertThat(meanwhile.join()).isNotEmpty().allMatch(Reply::answered);

    var uid = service.get().getMetadata().getUid();
    service.delete();
    service.awaitGone();
    assertThat(copiesOf(uid)).isEmpty();
  }

  @Test
  @AtOnce
  void onlyAClientWithItsCertificateIsAnswered() {
    var server = put("mutual", Algorithm.EC, HOST);
    var client = put("clients", Algorithm.RSA, "client");
    var stranger = TlsSecret.issue(Algorithm.RSA, "client");
    var service = bed.create("mutual", "tls-secrets=mutual", "client-ca-secret=clients");
    service.awaitReady();

    awaitAnswer(service, server, identity(client));
    assertThat(fetch(service, HOST, server)).endsWith("status 000");
    assertThat(fetch(service, HOST, server, identity(stranger))).endsWith("status 000");

    service.annotate("client-ca-secret-");
    awaitAnswer(service, server);
    awaitCopies(service, 1);
  }

  @Test
  @AtOnce
  void aCopyThatSomeoneDeletedIsStoredAgain() {
    var server = put("lost", Algorithm.RSA, HOST);
    var service = bed.create("lost", "tls-secrets=lost");
    service.awaitReady();
    var copy = copiesOf(service.get().getMetadata().getUid()).getFirst();

    bed.lab().cloud().send("key-manager", "DELETE", copy.replaceFirst(".*(/v1/)", "$1"), Map.of());
    service.annotate("connection-limit=500");

    service.awaitReady();
    awaitCopies(service, 1);
    awaitAnswer(service, server);
  }

  @Test
  @AtOnce
  void aServiceWhoseCopyWasDeletedCanStopEndingTls() {
    var client = put("dropped", Algorithm.RSA, HOST);
    var service = bed.create("dropped", "tls-secrets=dropped", "client-ca-secret=dropped");
    service.awaitReady();
    awaitAnswer(service, client, identity(client));
    var uid = service.get().getMetadata().getUid();
    var copy =
        bed.lab()
            .cloud()
            .send("key-manager", "GET", "/v1/secrets?name=occm%25_" + uid + "_TLS%25", Map.of())
            .findValuesAsString("secret_ref")
            .getFirst();

    bed.lab().cloud().send("key-manager", "DELETE", copy.replaceFirst(".*(/v1/)", "$1"), Map.of());
    service.annotate("tls-secrets-", "client-ca-secret-");

    awaitCopies(service, 0);
    service.awaitReady();
    bed.outside().assertServes(service.call(80));
  }

  @Test
  @AtOnce
  void anotherPortIsProbedAndGetsNoListener() {
    var service =
        bed.create(
            "probed",
            created -> created.getSpec().getPorts().add(LabBed.port("TCP", 15_021, bed.podPort())),
            "health-monitor-port=15021",
            "health-monitor-url-path=/ready");
    service.awaitReady();

    int probed = service.get().getSpec().getPorts().getLast().getNodePort();
    assertThat(service.members())
        .isNotEmpty()
        .allMatch(member -> member.path("monitor_port").asInt() == probed);
    bed.outside().assertServes(service.call(80), Traffic.PAST_A_MONITOR);
    bed.outside().assertLosesAll(service.call(15_021));
  }

  private static TlsSecret put(String name, Algorithm key, String host) {
    var secret = TlsSecret.issue(key, host);
    secret.put(bed.lab(), "default", name);
    return secret;
  }

  private static String identity(TlsSecret client) {
    return "--cert '%s' --key '%s'".formatted(client.path("tls.crt"), client.path("tls.key"));
  }

  private static void awaitAnswer(LabService service, TlsSecret trusted, String... options) {
    Polling.await("a client that trusts only this certificate is answered")
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(() -> assertThat(fetch(service, HOST, trusted, options)).endsWith(ANSWERED));
  }

  /** What curl prints, ending with the HTTP status, which is 000 without an answer. */
  private static String fetch(
      LabService service, String host, TlsSecret trusted, String... options) {
    var command =
        "curl -sS -m 10 --noproxy '*' -w 'status %%{http_code}' --cacert '%s' --resolve %s:80:%s %s https://%s:80/ || true"
            .formatted(
                trusted.path("tls.crt"),
                host,
                service.call(80).address(),
                String.join(" ", options),
                host);
    return bed.lab().run("exec", "client", "sh", "-c", command).strip();
  }

  private static void awaitCopies(LabService service, int count) {
    var uid = service.get().getMetadata().getUid();
    Polling.await("Barbican has only the copies in use")
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(() -> assertThat(copiesOf(uid)).hasSize(count));
  }

  private static List<String> copiesOf(String uid) {
    return bed.lab()
        .cloud()
        .send("key-manager", "GET", "/v1/secrets?name=occm%25_" + uid + "%25", Map.of())
        .findValuesAsString("secret_ref");
  }
}
