package occm.core.kube;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import occm.core.net.Ip;
import occm.core.tls.Pem;
import occm.core.tls.TlsContexts;
import occm.core.tls.TlsSettings;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jcajce.provider.asymmetric.ec.KeyPairGeneratorSpi;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A throwaway key and its self-signed certificate, in PEM. */
record Certified(String certificate, String pkcs8, String traditional) {
  static Certified forName(String name) throws Exception {
    return forName(name, "EC");
  }

  static Certified forName(String name, String algorithm) throws Exception {
    KeyPair pair = KeyPairGenerator.getInstance(algorithm).generateKeyPair();
    if (algorithm.equals("EC")) {
      // The JDK's EC keys would be written without their curve, unlike OpenSSL's and Go's.
      var generator = new KeyPairGeneratorSpi.EC();
      generator.initialize(256);
      pair = generator.generateKeyPair();
    }
    var signature =
        switch (algorithm) {
          case "EC" -> "SHA256withECDSA";
          case "RSA" -> "SHA256withRSA";
          default -> algorithm;
        };
    var subject = new X500Name("CN=" + name);
    var now = Instant.now();
    var certificate =
        new JcaX509v3CertificateBuilder(
                subject,
                BigInteger.ONE,
                Date.from(now.minus(Duration.ofHours(1))),
                Date.from(now.plus(Duration.ofDays(1))),
                subject,
                pair.getPublic())
            .addExtension(
                Extension.subjectAlternativeName,
                false,
                new GeneralNames(
                    new GeneralName(
                        Ip.parse(name).isPresent() ? GeneralName.iPAddress : GeneralName.dNSName,
                        name)))
            .build(new JcaContentSignerBuilder(signature).build(pair.getPrivate()));
    return new Certified(
        pem(certificate),
        pem(new JcaPKCS8Generator(pair.getPrivate(), null)),
        pem(pair.getPrivate()));
  }

  /** For a server that accepts any client certificate. */
  SSLContext serving() {
    var own =
        new TlsSettings.ClientCertificate(new Pem("chain", certificate), new Pem("key", pkcs8));
    return TlsContexts.of(new TlsSettings(new TlsSettings.Trust.Anyone(), Optional.of(own)));
  }

  private static String pem(Object value) throws IOException {
    var text = new StringWriter();
    try (var writer = new JcaPEMWriter(text)) {
      if (value instanceof JcaPKCS8Generator generator) {
        writer.writeObject(generator);
      } else {
        writer.writeObject(value);
      }
    }
    return text.toString();
  }
}
