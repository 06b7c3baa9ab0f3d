package occm.core.kubeconfig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import occm.core.kube.KubeconfigFolder;
import occm.core.time.ManualTime;
import occm.core.tls.TlsSettings.Trust;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KubeConfigsTest {
  private static final String SERVER = "server: 'https://127.0.0.1:1'";

  private KubeconfigFolder folder;

  @BeforeEach
  void makeFolder(@TempDir Path path) {
    folder = new KubeconfigFolder(path, new ManualTime());
  }

  private ClientConfig resolve(String file, String master) {
    return KubeConfigs.resolve(file, master, Map.of(), folder.time());
  }

  @Test
  void theVariableKubeconfigIsNeverRead() throws IOException {
    var environment = Map.of("KUBECONFIG", folder.kubeconfig(SERVER, ""));

    assertThatThrownBy(() -> KubeConfigs.resolve("", "", environment, folder.time()))
        .hasMessageContaining("Pass --kubeconfig");
  }

  @ParameterizedTest
  @CsvSource({"10.96.0.1, https://10.96.0.1:443/", "fd00::1, https://[fd00::1]:443/"})
  void aPodUsesItsMountedAccount(String host, String url) throws IOException {
    folder.write("token", "mounted\n");
    folder.write("ca.crt", "the authority");

    var config =
        KubeConfigs.inCluster(
                Map.of("KUBERNETES_SERVICE_HOST", host, "KUBERNETES_SERVICE_PORT", "443"),
                folder.path())
            .orElseThrow();

    assertThat(config.server().url()).hasToString(url);
    assertThat(((Trust.Authorities) config.server().trust().get()).bundle().text())
        .isEqualTo("the authority");
    assertThat(config.user().authenticator().current().authorization()).contains("Bearer mounted");
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1:1, '', https://127.0.0.1:1/",
    "https://127.0.0.1:1/k8s/clusters/c, '', https://127.0.0.1:1/k8s/clusters/c/",
    "https://127.0.0.1:1, http://127.0.0.1:2, http://127.0.0.1:2/"
  })
  void aServerIsHttpsByDefaultAndMasterReplacesIt(String server, String master, String url)
      throws IOException {
    var config = resolve(folder.kubeconfig("server: '" + server + "'", "token: x"), master);

    assertThat(config.server().url()).hasToString(url);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileFromWindowsIsReadUpToItsSecondDocument(String charset) throws IOException {
    var file = Path.of(folder.kubeconfig(SERVER, "token: x"));
    var text = "\uFEFF" + Files.readString(file) + "---\ncurrent-context: other\n";
    Files.writeString(file, text.replace("\n", "\r\n"), Charset.forName(charset));

    assertThat(resolve(file.toString(), "").user().authenticator().current().authorization())
        .contains("Bearer x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "`` | names no API server",
        "kind: Config | names no API server",
        "hunter2 | is not a map of keys",
        "x: &a [*a] | an alias refers to itself",
        "current-context: c | no context named \"c\"",
        "{current-context: c, contexts: [{name: c}, {name: c}]} | several contexts are named \"c\"",
        "{current-context: c, contexts: [{name: c, context: {cluster: k}}]} | no cluster named \"k\"",
        "{current-context: c, contexts: [{name: c, context: {cluster: k, user: u}}], clusters: [{name: k, cluster: {server: '127.0.0.1:1'}}]} | no user named \"u\""
      })
  void aContextThatLeadsNowhereFallsBackOnNothing(String text, String message) throws IOException {
    var file = folder.write("kubeconfig", text).toString();

    assertThatThrownBy(() -> resolve(file, ""))
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        " | token: [hunter2 | line 4 is not YAML",
        " | token: [hunter2] | users.user.token has the wrong type",
        " | token: \"hunter2\\nmore\" | has a line break",
        "insecure-skip-tls-verify: maybe | | insecure-skip-tls-verify has the wrong type",
        "server: 'https://me:hunter2@a b' | | is not a URL",
        "certificate-authority: absent.crt | | absent.crt is missing",
        "certificate-authority-data: '-----BEGIN hunter2' | | certificate-authority-data is not base64",
        "certificate-authority-data: aHVudGVyMg== | | certificate-authority-data holds no certificate",
        "proxy-url: 'socks5://me:hunter2@127.0.0.1:1' | | proxy-url is not an http:// URL",
        "proxy-url: 'https://127.0.0.1:1' | | proxy-url is not an http:// URL",
        "tls-server-name: a b | | tls-server-name is not a host name",
        " | client-certificate-data: aHVudGVyMg==, client-key-data: aHVudGVyMg== | client-certificate-data holds no certificate",
        " | client-certificate-data: aHVudGVyMg== | has no client-key",
        " | as-groups: [admins] | need as",
        " | as: rené | is not printable ASCII",
        " | auth-provider: {name: gcp} | auth-provider is not oidc",
        " | exec: {command: x} | exec.apiVersion is not known",
        " | exec: {apiVersion: client.authentication.k8s.io/v1} | exec has no command",
        " | exec: {apiVersion: client.authentication.k8s.io/v1, command: x, interactiveMode: Always} | exec.interactiveMode is Always"
      })
  void whatCannotWorkIsRefusedByNameWithoutBeingQuoted(
      String cluster, String user, String message) {
    assertThatThrownBy(
            () ->
                folder.connect(
                    SERVER + (cluster == null ? "" : ", " + cluster), user == null ? "" : user))
        .isInstanceOf(KubeconfigException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({"true, true", "True, true", "yes, true", "FALSE, false", "No, false", "null, false"})
  void aSwitchMayBeSpeltInAnyOfYamlsWays(String spelling, boolean on) throws IOException {
    var file = folder.kubeconfig(SERVER + ", insecure-skip-tls-verify: " + spelling, "");

    assertThat(resolve(file, "").server().trust().get() instanceof Trust.Anyone).isEqualTo(on);
  }

  @Test
  void aPluginThatHangsIsEnded() {
    var plugin = new ProcessBuilder("sleep", "600");

    assertThatThrownBy(() -> PluginProcess.run(plugin, Duration.ofMillis(100), Optional.empty()))
        .hasMessageContaining("The exec plugin sleep did not end in time");
    await()
        .until(
            () ->
                ProcessHandle.current()
                    .children()
                    .noneMatch(
                        child -> child.info().commandLine().orElse("").endsWith("sleep 600")));
  }
}
