package occm.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FrontEndTest extends InProcess {
  @AfterEach
  void stop() {
    cloud.close();
  }

  private HttpResponse<String> fetch(HttpClient.Builder client, Duration timeout) throws Exception {
    try (var http = client.version(HttpClient.Version.HTTP_1_1).build()) {
      return http.send(
          HttpRequest.newBuilder(URI.create(cloud.authUrl())).timeout(timeout).build(),
          HttpResponse.BodyHandlers.ofString());
    }
  }

  static Stream<Fault> brokenAnswers() {
    return Stream.of(new Fault.Outage(), new Fault.CutOff(), new Fault.AnswerLost());
  }

  @ParameterizedTest
  @MethodSource("brokenAnswers")
  void aBrokenAnswerClosesTheConnection(Fault fault) {
    cloud.listen().faults().always(_ -> true, fault);
    assertThatThrownBy(() -> fetch(HttpClient.newBuilder(), Duration.ofMinutes(1)))
        .isInstanceOf(IOException.class)
        .isNotInstanceOf(HttpTimeoutException.class);
  }

  @Test
  void aHangOutlastsTheClient() {
    cloud.listen().faults().always(_ -> true, new Fault.Hang());
    assertThatThrownBy(() -> fetch(HttpClient.newBuilder(), Duration.ofMillis(200)))
        .isInstanceOf(HttpTimeoutException.class);
  }

  @Test
  void httpsCanDemandAClientCertificate(@TempDir Path folder) throws Exception {
    var file = folder.resolve("keys.p12");
    var keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    assertThat(
            new ProcessBuilder(
                    keytool,
                    "-genkeypair",
                    "-keyalg",
                    "EC",
                    "-dname",
                    "CN=sim",
                    "-ext",
                    "san=ip:127.0.0.1",
                    "-storepass",
                    "secret",
                    "-keystore",
                    file.toString())
                .start()
                .waitFor())
        .isZero();
    var store = KeyStore.getInstance(file.toFile(), "secret".toCharArray());
    var keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, "secret".toCharArray());
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    var withKey = SSLContext.getInstance("TLS");
    withKey.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    var withoutKey = SSLContext.getInstance("TLS");
    withoutKey.init(null, trust.getTrustManagers(), null);

    cloud.listen(withKey, true);
    assertThat(fetch(HttpClient.newBuilder().sslContext(withKey), Duration.ofMinutes(1)).body())
        .contains(cloud.url().toString());
    assertThatThrownBy(
            () -> fetch(HttpClient.newBuilder().sslContext(withoutKey), Duration.ofMinutes(1)))
        .isInstanceOf(IOException.class);
  }
}
