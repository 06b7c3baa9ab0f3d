package occm.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import occm.app.flags.FlagValues;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServingKeysTest {
  @TempDir Path folder;
  private final ManualTime time = new ManualTime();

  private RotatingKeyManager keys(String... flags) {
    return new RotatingKeyManager(
        ServingKeys.from(FlagValues.parse(List.of(flags)), time.instant()), time);
  }

  private static X509Certificate served(RotatingKeyManager keys) {
    return keys.getCertificateChain(keys.chooseEngineServerAlias("EC", null, null))[0];
  }

  @Test
  void theSelfSignedCertificateIsValidForLoopback() throws GeneralSecurityException {
    var certificate = served(keys());

    certificate.verify(certificate.getPublicKey());
    assertThat(certificate.getNotBefore()).isBefore(time.instant());
    assertThat(certificate.getSubjectAlternativeNames())
        .containsExactly(List.of(2, "localhost"), List.of(7, "127.0.0.1"));
  }

  @Test
  void aCertDirKeepsTheCertificateAndHidesItsKey() throws IOException {
    assertThat(served(keys("--cert-dir=" + folder)))
        .isEqualTo(served(keys("--cert-dir=" + folder)));
    assertThat(Files.getPosixFilePermissions(folder.resolve("cloud-controller-manager.key")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aNewCertificateIsUsedOnlyOnceItsKeyMatches() throws IOException, GeneralSecurityException {
    var keys = keys("--cert-dir=" + folder);
    var first = served(keys);
    var next = SelfSigned.create(time.instant());

    Files.writeString(folder.resolve("cloud-controller-manager.crt"), next.chain());
    time.advance(Duration.ofSeconds(61));
    assertThat(served(keys)).isEqualTo(first);
    assertThatThrownBy(() -> keys("--cert-dir=" + folder))
        .hasMessageContaining("not a matching pair");

    Files.writeString(folder.resolve("cloud-controller-manager.key"), next.key());
    time.advance(Duration.ofSeconds(61));
    assertThat(served(keys)).isNotEqualTo(first);
  }

  @ParameterizedTest
  @CsvSource({
    "--tls-cert-file=a.crt, 'Set both, or neither'",
    "--tls-min-version=1.3, VersionTLS13",
    "--tls-cipher-suites=TLS_STRONG, unknown suite TLS_STRONG"
  })
  void badTlsFlagsAreExplained(String flag, String message) {
    assertThatThrownBy(() -> new TlsPolicy(FlagValues.parse(List.of(flag)), keys(flag)))
        .hasMessageContaining(message);
  }
}
