package occm.openstack.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import occm.openstack.api.ServiceType;
import occm.openstack.config.ConfigException;
import occm.sim.Simulator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsTest {
  @RegisterExtension final Rig rig = new Rig();
  private final Simulator sim = new Simulator(rig.time, 0);
  private TestCertificate authority;

  @BeforeEach
  void makeAuthority() throws Exception {
    authority = TestCertificate.authority();
  }

  @AfterEach
  void stop() {
    sim.close();
  }

  @Test
  void aCaFileIsABundleWhoseOtherContentIsPassedOver() throws Exception {
    serve("127.0.0.1", false);
    var junk =
        "# Our roots\n-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"
            + authority.keyPem(true);
    rig.write(
        "ca.pem",
        "\uFEFF"
            + (junk + TestCertificate.authority().pem() + authority.pem()).replace("\n", "\r\n"));
    assertConnects("ca-file = ca.pem");
    assertConnects("cafilecontents = \"" + authority.pem().replace("\n", "\\n") + "\"");
  }

  @ParameterizedTest
  @CsvSource({
    "etc/ssl/certs/ca-certificates.crt,,",
    "etc/ssl/certs/company.pem,,",
    "etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem,,",
    "mounted/ca.pem, SSL_CERT_FILE, mounted/ca.pem",
    "mounted/ca.pem, SSL_CERT_DIR, absent:mounted"
  })
  void systemRootsAreTrustedUnlessACaFileReplacesThem(String file, String variable, String value)
      throws Exception {
    serve("127.0.0.1", false);
    rig.write(file, authority.pem());
    if (variable != null) {
      rig.environment.put(variable, value);
    }
    assertConnects("");
    rig.write("other.pem", TestCertificate.authority().pem());
    assertUntrusted("ca-file = other.pem");
  }

  @Test
  void tlsInsecureSkipsChainAndNameForItsOwnSessionOnly() throws Exception {
    serve("192.0.2.1", false);
    rig.write("ca.pem", authority.pem());
    assertConnects("tls-insecure = true");
    assertUntrusted("ca-file = ca.pem");
    assertUntrusted("");
  }

  @ParameterizedTest
  @CsvSource({
    "RSA, false, RSA PRIVATE",
    "RSA, true, PRIVATE",
    "EC, false, EC PRIVATE",
    "EC, true, PRIVATE",
    "Ed25519, true, PRIVATE"
  })
  void aClientKeyMayBeInAnyFormThatGoReads(String algorithm, boolean pkcs8, String label)
      throws Exception {
    serve("127.0.0.1", true);
    var client = authority.issue(algorithm, "192.0.2.1");
    assertThat(client.keyPem(pkcs8)).startsWith("-----BEGIN " + label + " KEY");
    rig.write("client.pem", client.keyPem(pkcs8) + client.pem());
    assertConnects("tls-insecure = true\ncert-file = client.pem\nkey-file = client.pem");
  }

  @Test
  void unusableFilesAreNamedAtStart() throws Exception {
    rig.write("ca.pem", authority.pem());
    rig.write("other.key", TestCertificate.authority().keyPem(false));
    rig.write("locked.key", authority.keyPem(true).replace("PRIVATE", "ENCRYPTED PRIVATE"));
    Map.of(
            "ca-file = other.key", "other.key holds no certificate",
            "cert-file = ca.pem\nkey-file = ca.pem", "ca.pem holds no private key",
            "cert-file = ca.pem\nkey-file = other.key", "other.key is not the key of",
            "cert-file = ca.pem\nkey-file = locked.key", "locked.key is encrypted")
        .forEach(
            (keys, words) ->
                assertThatThrownBy(() -> rig.open(sim.cloudConf() + keys))
                    .isInstanceOf(ConfigException.class)
                    .hasMessageContaining(words));
  }

  @ParameterizedTest
  @CsvSource({"ca.pem, ca-file = ca.pem", "etc/ssl/certs/ca-certificates.crt, ''"})
  void aRotatedAuthorityIsTakenUpWithoutARestart(String file, String key) throws Exception {
    serve("127.0.0.1", false);
    rig.write(file, TestCertificate.authority().pem());
    var connection = rig.open(sim.cloudConf() + key);
    assertThatThrownBy(connection.session()::connect).isInstanceOf(ConfigException.class);
    rig.write(file, authority.pem());
    connection.poll(connection.regions().getFirst());
    assertThat(connection.session().api(ServiceType.COMPUTE).versions().has("version")).isTrue();
  }

  private void serve(String certifiedAddress, boolean needClientCertificate) throws Exception {
    sim.listen(authority.issue("EC", certifiedAddress).server(authority), needClientCertificate);
  }

  private void assertConnects(String keys) {
    assertThat(rig.open(sim.cloudConf() + keys).session().connect().projectId())
        .isEqualTo(sim.topology().projectId());
  }

  private void assertUntrusted(String keys) {
    assertThatThrownBy(rig.open(sim.cloudConf() + keys).session()::connect)
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll("certificate was not accepted", "ca-file");
  }
}
