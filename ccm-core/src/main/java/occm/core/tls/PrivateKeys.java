package occm.core.tls;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the key of a certificate. The JDK knows only PKCS #8; Go also PKCS #1 and SEC 1. */
public final class PrivateKeys {
  private PrivateKeys() {}

  public static PrivateKey matching(PublicKey certified, Pem pem) {
    if (pem.text().contains("BEGIN ENCRYPTED") || pem.text().contains("4,ENCRYPTED")) {
      throw new TlsException(
          pem.origin() + " is encrypted.", "Remove its passphrase, with openssl pkey.");
    }
    var der =
        pem.blocks(type -> type.endsWith("PRIVATE KEY"))
            .findFirst()
            .orElseThrow(
                () ->
                    new TlsException(
                        pem.origin() + " holds no private key.", "Give the key as PEM text."));
    return Stream.of(der, asPkcs8(der, certified))
        .flatMap(pkcs8 -> keyOf(certified, pkcs8).stream())
        .findFirst()
        .orElseThrow(
            () ->
                new TlsException(
                    pem.origin() + " is not the key of the first certificate in its chain.",
                    "Give an RSA, ECDSA or Ed25519 certificate and its own key."));
  }

  private static Optional<PrivateKey> keyOf(PublicKey certified, byte[] pkcs8) {
    try {
      var key =
          KeyFactory.getInstance(certified.getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
      var signature =
          Signature.getInstance(
              switch (certified.getAlgorithm()) {
                case "RSA" -> "SHA256withRSA";
                case "EC" -> "SHA256withECDSA";
                default -> certified.getAlgorithm();
              });
      signature.initSign(key);
      var proof = signature.sign();
      signature.initVerify(certified);
      return signature.verify(proof) ? Optional.of(key) : Optional.empty();
    } catch (GeneralSecurityException _) {
      return Optional.empty();
    }
  }

  /** PKCS #8 is the older form plus its algorithm, which is the first field of the public key. */
  private static byte[] asPkcs8(byte[] older, PublicKey certified) {
    return Der.sequence(
        Der.integer(BigInteger.ZERO), Der.firstOf(certified.getEncoded()), Der.octetString(older));
  }
}
