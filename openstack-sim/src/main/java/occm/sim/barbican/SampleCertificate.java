package occm.sim.barbican;

import static occm.sim.rest.Json.object;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import tools.jackson.databind.node.ObjectNode;

/** A self-signed certificate and its key, as requests to store them in Barbican. */
public record SampleCertificate(String certificatePem, String keyPem, String pkcs12Base64) {
  /** Made once, since keys are slow to make. */
  public static final SampleCertificate INSTANCE =
      generate("example.com", "RSA", Instant.parse("2100-01-01T00:00:00Z"));

  public ObjectNode pkcs12Secret() {
    return binary(pkcs12Base64);
  }

  /** The certificate and the key in one PEM text, which Octavia does not accept. */
  public ObjectNode pemSecret() {
    return text(certificatePem + keyPem);
  }

  public ObjectNode certificateSecret() {
    return text(certificatePem).put("secret_type", "certificate");
  }

  public ObjectNode keySecret() {
    return text(keyPem).put("secret_type", "private");
  }

  public static ObjectNode container(String certificateRef, String keyRef) {
    return object(
        "type",
        "certificate",
        "secret_refs",
        List.of(
            object("name", "certificate", "secret_ref", certificateRef),
            object("name", "private_key", "secret_ref", keyRef)));
  }

  private static ObjectNode text(String payload) {
    return object("payload", payload, "payload_content_type", "text/plain");
  }

  private static ObjectNode binary(String base64) {
    return object(
        "payload", base64,
        "payload_content_type", "application/octet-stream",
        "payload_content_encoding", "base64");
  }

  /** The algorithm is RSA or EC. */
  public static SampleCertificate generate(String host, String algorithm, Instant expiry) {
    try {
      var generator = KeyPairGenerator.getInstance(algorithm);
      generator.initialize(algorithm.equals("RSA") ? 2048 : 256);
      var keys = generator.generateKeyPair();
      var name = new X500Name("CN=" + host);
      var signed =
          new JcaX509v3CertificateBuilder(
                  name,
                  BigInteger.ONE,
                  Date.from(Instant.EPOCH),
                  Date.from(expiry),
                  name,
                  keys.getPublic())
              .build(
                  new JcaContentSignerBuilder("SHA256with" + algorithm.replace("EC", "ECDSA"))
                      .build(keys.getPrivate()));
      var certificate = new JcaX509CertificateConverter().getCertificate(signed);
      var store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      store.setKeyEntry("server", keys.getPrivate(), new char[0], new Certificate[] {certificate});
      var bundle = new ByteArrayOutputStream();
      store.store(bundle, new char[0]);
      return new SampleCertificate(
          pem(certificate),
          pem(new JcaPKCS8Generator(keys.getPrivate(), null).generate()),
          Base64.getEncoder().encodeToString(bundle.toByteArray()));
    } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String pem(Object value) throws IOException {
    var text = new StringWriter();
    try (var writer = new JcaPEMWriter(text)) {
      writer.writeObject(value);
    }
    return text.toString();
  }
}
