package occm.core.kube;

import static occm.core.kube.KubeconfigFolder.readNode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import occm.core.kube.StubApiServer.Request;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

@Timeout(60)
class KubeTlsTest {
  private static final String TRUSTING = "certificate-authority: ca.crt";
  private static final String PAIR = "client-certificate: client.crt, client-key: client.key";

  private final ManualTime time = new ManualTime();
  private KubeconfigFolder folder;
  private StubApiServer server;

  @BeforeEach
  void makeFolder(@TempDir Path path) {
    folder = new KubeconfigFolder(path, time);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private Certified serve(String name) throws Exception {
    var serving = Certified.forName(name);
    folder.write("ca.crt", serving.certificate());
    server = new StubApiServer(serving.serving());
    IntStream.range(0, 5).forEach(_ -> server.thenFailure(404, "absent"));
    return serving;
  }

  private KubeClient client(String cluster, String user) throws IOException {
    return folder.connect("server: '" + server.url() + "', " + cluster, user).client();
  }

  @ParameterizedTest
  @CsvSource({"RSA, true", "RSA, false", "EC, true", "EC, false", "Ed25519, true"})
  void aKeyOfAnyKindMayShareAFileWithItsCertificate(String algorithm, boolean pkcs8)
      throws Exception {
    serve("127.0.0.1");
    var own = Certified.forName("me", algorithm);
    folder.write(
        "both.pem",
        pkcs8 ? own.pkcs8() + own.certificate() : own.certificate() + own.traditional());

    readNode(client(TRUSTING, "client-certificate: both.pem, client-key: both.pem"));

    assertThat(server.requests).extracting(Request::caller).containsExactly("CN=me");
  }

  @Test
  void aRenewedCertificateIsPresentedOnceItsKeyIsThereAndTheKubeconfigIsReadOnce()
      throws Exception {
    serve("127.0.0.1");
    var old = Certified.forName("old");
    var renewed = Certified.forName("new");
    folder.write("client.crt", old.certificate());
    folder.write("client.key", old.pkcs8());
    var client = client(TRUSTING, PAIR);
    Files.delete(folder.path().resolve("kubeconfig"));
    time.advance(Duration.ofHours(1));

    readNode(client);
    folder.write("client.crt", renewed.certificate());
    readNode(client);
    Files.delete(folder.path().resolve("client.key"));
    readNode(client);
    folder.write("client.key", renewed.pkcs8());
    readNode(client);

    assertThat(server.requests)
        .extracting(Request::caller)
        .containsExactly("CN=old", "CN=old", "CN=old", "CN=new");
  }

  @Test
  void aRenewedAuthorityIsTrustedInPlaceOfTheOld() throws Exception {
    var serving = serve("127.0.0.1");
    var other = Certified.forName("127.0.0.1");
    folder.write("ca.crt", other.certificate());
    var client = client(TRUSTING, "");

    assertThatThrownBy(() -> readNode(client)).hasMessageContaining("cannot be reached");
    folder.write("ca.crt", serving.certificate());
    readNode(client);
    folder.write("ca.crt", other.certificate());
    assertThatThrownBy(() -> readNode(client)).hasMessageContaining("cannot be reached");

    assertThat(server.requests).hasSize(1);
  }

  @Test
  void tlsServerNameIsSentAndChecked() throws Exception {
    serve("api.test");

    readNode(client(TRUSTING + ", tls-server-name: api.test", ""));

    assertThat(server.requests.getFirst().serverNames()).containsExactly("api.test");
  }

  @ParameterizedTest
  @CsvSource({
    "api.test, ''",
    "api.test, other.test",
    "127.0.0.1, api.test",
    "127.0.0.1, 10.96.0.1"
  })
  void aCertificateForAnotherNameIsRefused(String certified, String wanted) throws Exception {
    serve(certified);
    var client = client(TRUSTING + ", tls-server-name: '" + wanted + "'", "");

    assertThatThrownBy(() -> readNode(client)).hasMessageContaining("Check the server's name");
    assertThat(server.requests).isEmpty();
  }

  @Test
  void onlyInsecureSkipTlsVerifyAcceptsAnUnknownServer() throws Exception {
    serve("api.test");

    assertThatThrownBy(() -> readNode(client("insecure-skip-tls-verify: no", "")))
        .hasMessageContaining("cannot be reached");
    readNode(client("insecure-skip-tls-verify: yes", ""));

    assertThat(server.requests).hasSize(1);
  }

  @Test
  void anExecPluginMayGiveACertificate() throws Exception {
    serve("127.0.0.1");
    var own = Certified.forName("plugin");
    var answer =
        Map.of(
            "apiVersion",
            "client.authentication.k8s.io/v1",
            "status",
            Map.of("clientCertificateData", own.certificate(), "clientKeyData", own.traditional()));
    var file = folder.write("answer", JsonMapper.shared().writeValueAsString(answer));

    readNode(
        client(
            TRUSTING,
            "exec: {apiVersion: client.authentication.k8s.io/v1, command: cat, args: ['"
                + file
                + "']}"));

    assertThat(server.requests).extracting(Request::caller).containsExactly("CN=plugin");
  }
}
