package occm.core.tls;

import java.io.ByteArrayInputStream;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * PEM text.
 *
 * @param origin the key and the file that it came from, for messages
 */
public record Pem(String origin, String text) {
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z0-9 ]++)-----([^-]*+)-----END ");

  /** As in Go, blocks of other types and certificates that do not parse are passed over. */
  List<X509Certificate> certificates() {
    return blocks(type -> type.equals("CERTIFICATE"))
        .flatMap(der -> certificate(der).stream())
        .toList();
  }

  List<X509Certificate> requireCertificates() {
    var certificates = certificates();
    if (certificates.isEmpty()) {
      throw new TlsException(
          origin + " holds no certificate.",
          "Give PEM text, which starts with -----BEGIN CERTIFICATE-----.");
    }
    return certificates;
  }

  Stream<byte[]> blocks(Predicate<String> ofType) {
    return BLOCK
        .matcher(text)
        .results()
        .filter(block -> ofType.test(block.group(1)))
        .flatMap(block -> decode(block.group(2)).stream());
  }

  private static Optional<byte[]> decode(String base64) {
    try {
      return Optional.of(Base64.getMimeDecoder().decode(base64));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  private static Optional<X509Certificate> certificate(byte[] der) {
    try {
      var factory = CertificateFactory.getInstance("X.509");
      return Optional.of(
          (X509Certificate) factory.generateCertificate(new ByteArrayInputStream(der)));
    } catch (CertificateException _) {
      return Optional.empty();
    }
  }

  /** The text may be a private key. */
  @Override
  public String toString() {
    return origin;
  }
}
