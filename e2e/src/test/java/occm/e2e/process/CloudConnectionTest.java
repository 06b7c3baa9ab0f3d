package occm.e2e.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.GeneralSecurityException;
import occm.e2e.Credential;
import occm.e2e.Folder;
import occm.e2e.Launch;
import occm.e2e.NewNode;
import occm.e2e.Testbed;
import occm.sim.Simulator;
import occm.sim.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways into a cloud. Each runs code that the native binary could lack. */
class CloudConnectionTest {
  @RegisterExtension final Testbed bed = new Testbed();
  private final Folder folder = Folder.create("cloud");
  private final Credential authority = Credential.authority("CN=cloud");

  private void assertInitialisesANode(Simulator cloud, Launch launch) {
    var server = cloud.servers().add("worker");
    NewNode.aNode("worker").createIn(bed.kube());
    launch.start();
    assertThat(bed.awaitInitialised("worker").getSpec().getProviderID()).endsWith(server.id());
  }

  private void assertLogsIn(String keys) {
    var head =
        "[Global]\nauth-url=%s\nregion=%s\n".formatted(bed.cloud().authUrl(), Topology.REGION);
    assertInitialisesANode(bed.cloud(), bed.controller().cloudConf(head + keys.replace(' ', '\n')));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "application-credential-id=CREDENTIAL application-credential-secret=SECRET",
        "user-id=USER application-credential-name=occm application-credential-secret=SECRET",
        "trust-id=TRUST trustee-id=DEPUTY trustee-password=SECRET"
      })
  void aLoginWithoutTheUsersPassword(String keys) {
    var cloud = bed.cloud().topology();
    assertLogsIn(
        keys.replace("CREDENTIAL", cloud.applicationCredentialId())
            .replace("USER", cloud.userId())
            .replace("TRUST", cloud.trustId())
            .replace("DEPUTY", cloud.trusteeUserId())
            .replace("SECRET", Topology.PASSWORD));
  }

  @Test
  void aToken() throws IOException, InterruptedException {
    var cloud = bed.cloud().topology();
    var login =
        """
        {"auth": {"identity": {"methods": ["password"], "password": {"user": {"id": "%s", "password": "%s"}}}}}
        """
            .formatted(cloud.userId(), Topology.PASSWORD);
    var request =
        HttpRequest.newBuilder(URI.create(bed.cloud().authUrl() + "/auth/tokens"))
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString(login));
    try (var http = HttpClient.newHttpClient()) {
      var headers = http.send(request.build(), BodyHandlers.discarding()).headers();
      assertLogsIn(
          "token=%s tenant-id=%s"
              .formatted(headers.firstValue("X-Subject-Token").orElseThrow(), cloud.projectId()));
    }
  }

  @Test
  void cloudsYaml() {
    var yaml =
        """
        clouds:
          own:
            auth: {username: %s, password: %s, project_name: %s, user_domain_name: Default, project_domain_name: Default}
            regions: [{name: %s, values: {interface: public}}]
        """
            .formatted(Topology.USER, Topology.PASSWORD, Topology.PROJECT, Topology.REGION);
    assertLogsIn("use-clouds=true clouds-file=" + folder.write("clouds.yaml", yaml));
  }

  @ParameterizedTest
  @CsvSource({"RSA, true", "EC, false", "Ed25519, false"})
  void mutualTlsWithEachKindOfKey(String algorithm, boolean byMachinesRoots)
      throws GeneralSecurityException, IOException {
    var client = authority.issue("CN=controller", algorithm);
    var roots = folder.write("ca.crt", authority.certificatePem());
    try (var cloud =
        new Simulator().listen(authority.issue("CN=api", algorithm).serving(authority), true)) {
      var launch =
          bed.controller()
              .cloudConf(cloud.cloudConf())
              .configured(
                  "[Global]",
                  "cert-file=" + folder.write("client.crt", client.certificatePem()),
                  "key-file=" + folder.write("client.key", client.keyPem()));
      assertInitialisesANode(
          cloud,
          byMachinesRoots
              ? launch.env("SSL_CERT_FILE", roots.toString())
              : launch.configured("[Global]", "ca-file=" + roots));
    }
  }

  /** Loopback is never proxied, so Keystone gets a name that only the proxy could resolve. */
  @Test
  void httpsProxyIsUsedWithItsPassword() throws GeneralSecurityException, IOException {
    try (var cloud = new Simulator().listen(authority.issue("CN=api").serving(authority), false);
        var proxy = new Tunnel(cloud.url().getPort(), "me:secret")) {
      assertInitialisesANode(
          cloud,
          bed.controller()
              .cloudConf(
                  cloud.cloudConf().replace("127.0.0.1", "cloud.test") + "tls-insecure=true\n")
              .runtimeOptions("-Djdk.net.hosts.file=" + folder.write("hosts", ""))
              .env("HTTPS_PROXY", "http://me:secret@127.0.0.1:" + proxy.port()));
      assertThat(proxy.requests)
          .containsOnly("CONNECT cloud.test:" + cloud.url().getPort() + " HTTP/1.1");
    }
  }
}
