package occm.core.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.time.Instant;
import java.util.Date;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CertificateBundleTest {
  private static final Instant EXPIRY = Instant.parse("2100-01-01T00:00:00Z");

  private static KeyPair keys(String algorithm) throws Exception {
    return KeyPairGenerator.getInstance(algorithm).generateKeyPair();
  }

  private static String certificate(String subject, String issuer, KeyPair keys) throws Exception {
    return pem(
        new JcaX509v3CertificateBuilder(
                new X500Name(issuer),
                BigInteger.ONE,
                Date.from(Instant.EPOCH),
                Date.from(EXPIRY),
                new X500Name(subject),
                keys.getPublic())
            .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys("EC").getPrivate())));
  }

  private static String pkcs8(KeyPair keys) throws IOException {
    return pem(new JcaPKCS8Generator(keys.getPrivate(), null));
  }

  private static String pem(Object content) throws IOException {
    var text = new StringWriter();
    try (var writer = new JcaPEMWriter(text)) {
      writer.writeObject(content);
    }
    return text.toString();
  }

  private static CertificateBundle bundle(String chain, String key) {
    return CertificateBundle.ofServer(new Pem("tls.crt", chain), new Pem("tls.key", key));
  }

  @ParameterizedTest
  @CsvSource({"RSA, true", "RSA, false", "EC, true", "EC, false"})
  void thePayloadHoldsTheKeyAndTheWholeChain(String algorithm, boolean pkcs8) throws Exception {
    var keys = keys(algorithm);
    var chain = certificate("CN=www", "CN=ca", keys) + certificate("CN=ca", "CN=root", keys("EC"));

    var bundle = bundle(chain, pkcs8 ? pkcs8(keys) : pem(keys.getPrivate()));

    var store = KeyStore.getInstance("PKCS12");
    store.load(new ByteArrayInputStream(bundle.payload()), new char[0]);
    assertThat(store.getKey("server", new char[0]).getAlgorithm()).isEqualTo(algorithm);
    assertThat(store.getCertificateChain("server")).hasSize(2);
    assertThat(store.getCertificate("server").getPublicKey()).isEqualTo(keys.getPublic());
    assertThat(bundle.expiry()).isEqualTo(EXPIRY);
  }

  @Test
  void onlyOtherCertificatesChangeTheDigest() throws Exception {
    var keys = keys("EC");
    var leaf = certificate("CN=www", "CN=ca", keys);

    assertThat(bundle(leaf, pkcs8(keys)).digest())
        .isEqualTo(
            bundle("subject=www\r\n" + leaf.replace("\n", "\r\n") + leaf, pkcs8(keys)).digest())
        .isNotEqualTo(bundle(leaf + certificate("CN=ca", "CN=ca", keys), pkcs8(keys)).digest());
  }

  static Stream<Arguments> unusable() throws Exception {
    var keys = keys("EC");
    var edwards = keys("Ed25519");
    var leaf = certificate("CN=www", "CN=ca", keys);
    return Stream.of(
        Arguments.of("cannot serve", certificate("CN=www", "CN=ca", edwards), pkcs8(edwards)),
        Arguments.of("neither a common name", certificate("O=shop", "CN=ca", keys), pkcs8(keys)),
        Arguments.of("not in order", leaf + certificate("CN=other", "CN=other", keys), pkcs8(keys)),
        Arguments.of("64 KiB", leaf.repeat(300), pkcs8(keys)),
        Arguments.of(
            "encrypted", leaf, pkcs8(keys).replace("PRIVATE KEY", "ENCRYPTED PRIVATE KEY")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("unusable")
  void whatOctaviaCouldNotServeIsRefused(String words, String chain, String key) {
    assertThatThrownBy(() -> bundle(chain, key))
        .isInstanceOf(TlsException.class)
        .hasMessageContaining(words)
        .hasMessageNotContaining(key.lines().toList().get(1));
  }
}
