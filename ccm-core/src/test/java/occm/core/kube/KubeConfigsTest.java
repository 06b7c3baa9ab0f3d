package occm.core.kube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.client.Config;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import occm.core.problem.ProblemException;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KubeConfigsTest {
  @TempDir Path folder;

  private String kubeconfig(String cluster, String user) throws IOException {
    var text =
        """
        current-context: c
        contexts: [{name: c, context: {cluster: k, user: u}}]
        clusters: [{name: k, cluster: {%s}}]
        users: [{name: other, user: {tokenFile: wrong}}, {name: u, user: {%s}}]
        """
            .formatted(cluster, user);
    return Files.writeString(folder.resolve("kubeconfig"), text).toString();
  }

  private static KubeConnection connect(Config config) {
    return new KubeConnection(
        config,
        "test",
        new KubeConnection.Rate(-1, 1),
        new ManualTime(),
        new SimpleMeterRegistry());
  }

  @Test
  void theVariableKubeconfigIsNeverRead() throws IOException {
    var environment = Map.of("KUBECONFIG", kubeconfig("server: 'https://127.0.0.1:1'", ""));

    assertThatThrownBy(() -> KubeConfigs.resolve("", "", environment))
        .hasMessageContaining("Pass --kubeconfig");
  }

  @Test
  void aKubeconfigWithoutAContextFallsBackOnNoOtherServer() throws IOException {
    var file =
        Files.writeString(folder.resolve("empty"), "apiVersion: v1\nkind: Config\n").toString();

    assertThatThrownBy(() -> KubeConfigs.resolve(file, "", Map.of()))
        .hasMessageContaining("names no API server");
  }

  @ParameterizedTest
  @CsvSource({"10.96.0.1, https://10.96.0.1:443/", "fd00::1, https://[fd00::1]:443/"})
  void aPodUsesItsMountedAccount(String host, String url) throws IOException {
    Files.writeString(folder.resolve("token"), "mounted\n");

    var config =
        KubeConfigs.inCluster(
                Map.of("KUBERNETES_SERVICE_HOST", host, "KUBERNETES_SERVICE_PORT", "443"), folder)
            .orElseThrow();

    assertThat(config.getMasterUrl()).isEqualTo(url);
    assertThat(config.getCaCertFile()).isEqualTo(folder.resolve("ca.crt").toString());
    assertThat(config.getOauthTokenProvider().getToken()).isEqualTo("mounted");
  }

  @Test
  void aServerWithoutASchemeIsHttps() throws IOException {
    var config = KubeConfigs.resolve(kubeconfig("server: '127.0.0.1:1'", "token: x"), "", Map.of());

    assertThat(config.getMasterUrl()).isEqualTo("https://127.0.0.1:1/");
  }

  @Test
  void masterReplacesTheServerAndATokenFileIsFollowed() throws IOException {
    try (var server = new StubApiServer().thenFailure(404, "").thenFailure(404, "")) {
      var file = kubeconfig("server: 'https://127.0.0.1:1'", "tokenFile: token");
      Files.writeString(folder.resolve("token"), "old");
      var client = connect(KubeConfigs.resolve(file, server.url(), Map.of())).client();

      client.nodes().withName("a").get();
      Files.writeString(folder.resolve("token"), "new");
      client.nodes().withName("a").get();

      assertThat(server.requests)
          .extracting(StubApiServer.Request::authorization)
          .containsExactly("Bearer old", "Bearer new");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "server: 'https://127.0.0.1:1' | token: [hunter2 | is not a valid kubeconfig",
        "insecure-skip-tls-verify: true | token: hunter2 | is not a valid kubeconfig",
        "server: 'https://me:hunter2@a b' | token: x | is not a URL",
        "server: 'https://127.0.0.1:1', certificate-authority: absent.crt | token: hunter2 | absent.crt",
        "server: 'https://127.0.0.1:1' | client-certificate-data: aHVudGVyMg==, client-key-data: aHVudGVyMg== | cannot be used"
      })
  void aBrokenKubeconfigIsExplainedWithoutBeingQuoted(String cluster, String user, String message)
      throws IOException {
    var file = kubeconfig(cluster, user);

    assertThatThrownBy(() -> connect(KubeConfigs.resolve(file, "", Map.of())))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }
}
