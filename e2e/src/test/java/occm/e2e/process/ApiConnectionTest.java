package occm.e2e.process;

import static java.util.stream.Collectors.joining;
import static occm.e2e.NewService.aService;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandlers;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Event;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import occm.e2e.Folder;
import occm.e2e.Launch;
import occm.e2e.Loopback;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** The ways to a real API server, and what may come back from it. */
class ApiConnectionTest {
  private static final String CHECKED = "certificate-authority: ca.crt, tls-server-name: 127.0.0.1";

  @RegisterExtension final Testbed bed = new Testbed();
  private final Folder folder = Folder.create("connection");

  /** The server is named api.test, which has the given addresses. No DNS server is asked. */
  private Launch controller(String cluster, String user, String... addresses) {
    folder.write("ca.crt", bed.cluster().authority().certificatePem());
    var kubeconfig =
        """
        current-context: c
        contexts: [{name: c, context: {cluster: k, user: u}}]
        clusters: [{name: k, cluster: {server: "https://api.test:%d", %s}}]
        users: [{name: u, user: {%s}}]
        """
            .formatted(bed.cluster().port(), cluster, user);
    var hosts =
        folder.write(
            "hosts", Stream.of(addresses).map("%s api.test\n"::formatted).collect(joining()));
    return bed.controller()
        .kubeconfig(folder.write("kubeconfig", kubeconfig))
        .runtimeOptions("-Djdk.net.hosts.file=" + hosts);
  }

  private String admin() {
    return "token: " + bed.cluster().adminToken();
  }

  private void assertInitialisesANode() {
    bed.node("worker");
    assertThat(bed.awaitInitialised("worker").getSpec().getProviderID()).startsWith("openstack://");
  }

  @ParameterizedTest
  @ValueSource(strings = {CHECKED, "insecure-skip-tls-verify: true"})
  void theNextAddressIsTriedWhenTheFirstIsDown(String trust) {
    var controller = controller(trust, admin(), "127.0.0.2", "127.0.0.1").start();

    assertInitialisesANode();
    assertThat(controller.process().log()).doesNotContain("cannot be reached");
  }

  @Test
  void proxyUrlIsUsedWithItsPassword() throws IOException {
    try (var proxy = new Tunnel(bed.cluster().port(), "me:p@ss:word")) {
      var url = "http://me:p%40ss:word@127.0.0.1:" + proxy.port();

      var controller = controller(CHECKED + ", proxy-url: '" + url + "'", admin()).start();

      assertInitialisesANode();
      assertThat(proxy.requests)
          .containsOnly("CONNECT api.test:" + bed.cluster().port() + " HTTP/1.1");
      assertThat(controller.process().log()).doesNotContain("ss:word");
    }
  }

  @Test
  void anExecPluginGivesAToken() {
    startWithPlugin(Map.of("token", bed.cluster().adminToken()));
    assertInitialisesANode();
  }

  @Test
  void anExecPluginGivesACertificate() {
    var client = bed.cluster().authority().issue("CN=plugin,O=system:masters", "EC");
    startWithPlugin(
        Map.of("clientCertificateData", client.certificatePem(), "clientKeyData", client.keyPem()));
    assertInitialisesANode();
  }

  private void startWithPlugin(Map<String, String> status) {
    var version = "client.authentication.k8s.io/v1";
    var answer = Map.of("apiVersion", version, "kind", "ExecCredential", "status", status);
    var file = folder.write("answer.json", JsonMapper.shared().writeValueAsString(answer));
    var exec =
        """
        exec: {apiVersion: %s, interactiveMode: Never, provideClusterInfo: true, command: sh,
          args: [-c, 'cat "$ANSWER"'], env: [{name: ANSWER, value: "%s"}]}\
        """
            .formatted(version, file);
    controller(CHECKED, exec, "127.0.0.1").start();
  }

  @Test
  void anExpiredOidcTokenIsRefreshedAndSaved() throws IOException {
    var provider =
        HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(Loopback.HOST), 0), 0);
    var issuer = "http://%s:%d".formatted(Loopback.HOST, provider.getAddress().getPort());
    // One answer serves as the discovery document and as the grant.
    var answer =
        Map.of(
            "token_endpoint",
            issuer + "/token",
            "id_token",
            bed.cluster().adminToken(),
            "refresh_token",
            "second");
    provider.createContext(
        "/", HttpHandlers.of(200, new Headers(), JsonMapper.shared().writeValueAsString(answer)));
    provider.start();
    try {
      var settings =
          "idp-issuer-url: '%s', client-id: occm, id-token: old, refresh-token: first"
              .formatted(issuer);
      controller(CHECKED, "auth-provider: {name: oidc, config: {" + settings + "}}", "127.0.0.1")
          .start();
      assertInitialisesANode();
      assertThat(folder.resolve("kubeconfig")).content().contains("refresh-token: \"second\"");
    } finally {
      provider.stop(0);
    }
  }

  @Test
  void asLimitsAnAdministratorToAnotherUsersRights() {
    var controller = controller(CHECKED, admin() + ", as: nobody", "127.0.0.1").start();

    controller.process().awaitLog("nobody lacks the right to get leases");
    assertThat(controller.answers("/livez")).isTrue();
  }

  @Test
  void periodsMayBeAsLongAsGoAllows() {
    var controller =
        bed.controller()
            .flags(
                "--node-monitor-period=2562047h",
                "--node-status-update-frequency=2562047h",
                "--route-reconciliation-period=48h",
                "--leader-elect-lease-duration=2562047h",
                "--leader-elect-renew-deadline=2000000h",
                "--leader-elect-retry-period=1000000h")
            .start();

    assertInitialisesANode();
    assertThat(controller.get("/livez?verbose").body())
        .contains("[+]informers ok", "livez check passed");
    assertThat(controller.process().log()).doesNotContain("Exception");
  }

  @Test
  void foreignAnnotationsOfMoreThanTheHeapAreListedAndNotKept() {
    for (int i = 0; i < 200; i++) {
      aService("other-" + i)
          .annotated("example.org/blob", i + "x".repeat(250_000))
          .with(spec -> spec.setType("ClusterIP"))
          .createIn(bed.kube());
    }

    bed.controller().runtimeOptions("-Xmx48m").start();

    assertInitialisesANode();
  }

  @Test
  void eventsAndConditionsAreOnePrintableLineOfLimitedLength() {
    var value = "a\nb\u001b[2J\0" + "x".repeat(250_000);
    bed.node("worker");
    aService("web")
        .annotated("loadbalancer.openstack.org/node-selector", value)
        .createIn(bed.kube());

    var controller = bed.controller().start();

    await("an event quotes the value")
        .until(() -> messages().stream().anyMatch(message -> message.contains("xxxx")));
    assertThat(messages()).allSatisfy(message -> assertThat(message).matches("\\P{Cc}{1,4003}"));
    assertThat(controller.process().log().lines())
        .allSatisfy(line -> assertThat(line).matches("\\P{Cc}{1,9000}"));
  }

  private List<String> messages() {
    var conditions = bed.kube().services().withName("web").get().getStatus().getConditions();
    return Stream.concat(
            bed.kube().v1().events().list().getItems().stream().map(Event::getMessage),
            conditions.stream().map(Condition::getMessage))
        .toList();
  }
}
