package occm.openstack.session;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.UUID;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A key and its certificate, made for one test. */
record TestCertificate(X500Name name, KeyPair keys, X509Certificate certificate) {
  static TestCertificate authority() throws Exception {
    var keys = keys("EC");
    var name = new X500Name("CN=" + UUID.randomUUID());
    var builder =
        draft(name, name, keys)
            .addExtension(Extension.basicConstraints, true, new BasicConstraints(true));
    return new TestCertificate(name, keys, sign(builder, keys));
  }

  TestCertificate issue(String algorithm, String address) throws Exception {
    var issued = keys(algorithm);
    var subject = new X500Name("CN=leaf");
    var names = new GeneralNames(new GeneralName(GeneralName.iPAddress, address));
    return new TestCertificate(
        subject,
        issued,
        sign(
            draft(name, subject, issued)
                .addExtension(Extension.subjectAlternativeName, false, names),
            keys));
  }

  /** A server that presents this certificate, and accepts clients of {@code clients}. */
  SSLContext server(TestCertificate clients) throws Exception {
    var store = KeyStore.getInstance("JKS");
    store.load(null, null);
    store.setKeyEntry(
        "server", keys.getPrivate(), new char[0], new X509Certificate[] {certificate});
    store.setCertificateEntry("clients", clients.certificate());
    var keyManagers = KeyManagerFactory.getInstance("SunX509");
    keyManagers.init(store, new char[0]);
    var trustManagers = TrustManagerFactory.getInstance("PKIX");
    trustManagers.init(store);
    var context = SSLContext.getInstance("TLS");
    context.init(keyManagers.getKeyManagers(), trustManagers.getTrustManagers(), null);
    return context;
  }

  String pem() throws IOException {
    return pem(certificate);
  }

  /** If not PKCS #8, then PKCS #1 for RSA and SEC 1 for EC. */
  String keyPem(boolean pkcs8) throws IOException {
    return pem(pkcs8 ? new JcaPKCS8Generator(keys.getPrivate(), null) : keys.getPrivate());
  }

  private static String pem(Object content) throws IOException {
    var text = new StringWriter();
    try (var writer = new JcaPEMWriter(text)) {
      writer.writeObject(content);
    }
    return text.toString();
  }

  private static KeyPair keys(String algorithm) throws Exception {
    var generator = KeyPairGenerator.getInstance(algorithm);
    if (algorithm.equals("RSA")) {
      generator.initialize(2048);
    }
    return generator.generateKeyPair();
  }

  private static JcaX509v3CertificateBuilder draft(
      X500Name issuer, X500Name subject, KeyPair keys) {
    var day = Duration.ofDays(1);
    return new JcaX509v3CertificateBuilder(
        issuer,
        BigInteger.ONE,
        Date.from(Instant.now().minus(day)),
        Date.from(Instant.now().plus(day)),
        subject,
        keys.getPublic());
  }

  private static X509Certificate sign(X509v3CertificateBuilder draft, KeyPair issuer)
      throws Exception {
    return new JcaX509CertificateConverter()
        .getCertificate(
            draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(issuer.getPrivate())));
  }
}
