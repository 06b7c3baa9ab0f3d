package occm.core.tls;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Certificates in the form in which a load balancer takes them: a server's chain with its key, or
 * some authorities.
 */
public record CertificateBundle(List<X509Certificate> certificates, Optional<PrivateKey> key) {
  private static final int MOST_CHARACTERS = 64 * 1024;
  private static final int DNS_NAME = 2;
  private static final char[] NO_PASSWORD = {};

  /** Throws a {@link TlsException} unless Octavia could serve the chain with this key. */
  public static CertificateBundle ofServer(Pem chain, Pem key) {
    var certificates = whole(chain);
    var leaf = certificates.getFirst();
    if (!List.of("RSA", "EC").contains(leaf.getPublicKey().getAlgorithm())) {
      throw new TlsException(
          chain.origin() + " has a key of a kind that Octavia cannot serve.",
          "Have it issued with an RSA or ECDSA key.");
    }
    if (!hasName(leaf)) {
      throw new TlsException(
          chain.origin()
              + " starts with a certificate that has neither a common name nor a DNS name.",
          "Have it issued for a DNS name, and put it first.");
    }
    var bundle =
        new CertificateBundle(
            certificates, Optional.of(PrivateKeys.matching(leaf.getPublicKey(), bounded(key))));
    if (IntStream.range(1, certificates.size())
        .anyMatch(
            i ->
                !certificates
                    .get(i - 1)
                    .getIssuerX500Principal()
                    .equals(certificates.get(i).getSubjectX500Principal()))) {
      throw new TlsException(
          chain.origin() + " is not in order.",
          "Put the server's certificate first, and after each certificate its issuer's.");
    }
    return bundle;
  }

  public static CertificateBundle ofAuthorities(Pem authorities) {
    return new CertificateBundle(whole(authorities), Optional.empty());
  }

  /** A chain is as good as its first certificate, and a set of authorities as its last. */
  public Instant expiry() {
    return certificates.stream()
        .limit(key.isPresent() ? 1 : certificates.size())
        .map(one -> one.getNotAfter().toInstant())
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  /**
   * SHA-256 of the certificates, in hexadecimal. The payload will not do, since PKCS #12 is salted.
   */
  public String digest() {
    try {
      var hash = MessageDigest.getInstance("SHA-256");
      for (var one : certificates) {
        hash.update(one.getEncoded());
      }
      return HexFormat.of().formatHex(hash.digest());
    } catch (GeneralSecurityException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** PKCS #12 without a passphrase if there is a key, and otherwise PEM. */
  public byte[] payload() {
    var out = new ByteArrayOutputStream();
    try {
      if (key.isPresent()) {
        var store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry(
            "server", key.get(), NO_PASSWORD, certificates.toArray(X509Certificate[]::new));
        store.store(out, NO_PASSWORD);
      } else {
        for (var one : certificates) {
          out.writeBytes(
              "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
                  .formatted(
                      Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(one.getEncoded()))
                  .getBytes(StandardCharsets.US_ASCII));
        }
      }
      return out.toByteArray();
    } catch (GeneralSecurityException | IOException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  @Override
  public String toString() {
    return digest();
  }

  /**
   * A certificate that does not parse must not be passed over, or clients would get half a chain.
   */
  private static List<X509Certificate> whole(Pem pem) {
    var certificates = bounded(pem).requireCertificates();
    if (certificates.size() < pem.text().split("-----BEGIN CERTIFICATE", -1).length - 1) {
      throw new TlsException(
          pem.origin() + " has a certificate that is cut off or damaged.", "Have it issued again.");
    }
    return certificates.stream().distinct().toList();
  }

  private static Pem bounded(Pem pem) {
    if (pem.text().length() > MOST_CHARACTERS) {
      throw new TlsException(
          pem.origin() + " has more than 64 KiB.", "Keep only the certificates that are needed.");
    }
    return pem;
  }

  private static boolean hasName(X509Certificate leaf) {
    try {
      var others = leaf.getSubjectAlternativeNames();
      return ("," + leaf.getSubjectX500Principal().getName()).contains(",CN=")
          || (others != null && others.stream().anyMatch(name -> name.getFirst().equals(DNS_NAME)));
    } catch (CertificateParsingException _) {
      return false;
    }
  }
}
