package occm.e2e;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import java.util.Random;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jcajce.provider.asymmetric.ec.KeyPairGeneratorSpi;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.jspecify.annotations.Nullable;

/** A throwaway key and its certificate, good for a week as a client or as a loopback server. */
public final class Credential {
  private final PrivateKey key;
  private final X509CertificateHolder certificate;

  private Credential(String subject, @Nullable Credential issuer, String algorithm) {
    try {
      // The JDK's EC keys would be written without their curve, unlike OpenSSL's and Go's.
      var generator =
          algorithm.equals("EC")
              ? new KeyPairGeneratorSpi.EC()
              : KeyPairGenerator.getInstance(algorithm);
      generator.initialize(Map.of("EC", 256, "Ed25519", 255).getOrDefault(algorithm, 2048));
      KeyPair pair = generator.generateKeyPair();
      var name = new X500Name(subject);
      var now = Instant.now();
      key = pair.getPrivate();
      certificate =
          new JcaX509v3CertificateBuilder(
                  issuer == null ? name : issuer.certificate.getSubject(),
                  new BigInteger(63, new Random()),
                  Date.from(now.minus(Duration.ofHours(1))),
                  Date.from(now.plus(Duration.ofDays(7))),
                  name,
                  pair.getPublic())
              .addExtension(Extension.basicConstraints, true, new BasicConstraints(issuer == null))
              .addExtension(
                  Extension.subjectAlternativeName,
                  false,
                  new GeneralNames(new GeneralName(GeneralName.iPAddress, Loopback.HOST)))
              .build(
                  new JcaContentSignerBuilder("SHA256withRSA")
                      .build(issuer == null ? key : issuer.key));
    } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A new certificate authority. The subject reads like {@code CN=name}. */
  public static Credential authority(String subject) {
    return new Credential(subject, null, "RSA");
  }

  public Credential issue(String subject) {
    return issue(subject, "RSA");
  }

  /** The key's algorithm is RSA, EC or Ed25519. */
  public Credential issue(String subject, String algorithm) {
    return new Credential(subject, this, algorithm);
  }

  /** For a server that presents this certificate, and trusts the clients of that authority. */
  public SSLContext serving(Credential authority) throws GeneralSecurityException, IOException {
    var converter = new JcaX509CertificateConverter();
    var store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    store.setKeyEntry(
        "own", key, new char[0], new Certificate[] {converter.getCertificate(certificate)});
    store.setCertificateEntry("authority", converter.getCertificate(authority.certificate));
    var keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, new char[0]);
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    var context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }

  public String certificatePem() {
    return pem(certificate);
  }

  public String keyPem() {
    return pem(key);
  }

  private static String pem(Object value) {
    var text = new StringWriter();
    try (var writer = new JcaPEMWriter(text)) {
      writer.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
