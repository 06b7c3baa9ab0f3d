package occm.app.serve;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static occm.core.tls.Der.integer;
import static occm.core.tls.Der.octetString;
import static occm.core.tls.Der.sequence;
import static occm.core.tls.Der.tagged;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import javax.security.auth.x500.X500Principal;

/**
 * Makes a certificate for localhost and 127.0.0.1. It uses an EC key, since generating an RSA key
 * slows the start.
 */
final class SelfSigned {
  private static final String ECDSA_WITH_SHA256 = "06082a8648ce3d040302";
  private static final String SUBJECT_ALT_NAME = "0603551d11";
  private static final Duration LIFETIME = Duration.ofDays(3650);

  private SelfSigned() {}

  static KeyPairPem create(Instant now) throws GeneralSecurityException {
    var generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(256);
    var keys = generator.generateKeyPair();
    var algorithm = sequence(HexFormat.of().parseHex(ECDSA_WITH_SHA256));
    var name = new X500Principal("CN=localhost").getEncoded();
    var hosts =
        sequence(
            tagged(0x82, "localhost".getBytes(US_ASCII)), tagged(0x87, new byte[] {127, 0, 0, 1}));
    var body =
        sequence(
            tagged(0xa0, integer(BigInteger.TWO)),
            integer(new BigInteger(127, new SecureRandom())),
            algorithm,
            name,
            sequence(time(now.minus(Duration.ofHours(1))), time(now.plus(LIFETIME))),
            name,
            keys.getPublic().getEncoded(),
            tagged(
                0xa3,
                sequence(sequence(HexFormat.of().parseHex(SUBJECT_ALT_NAME), octetString(hosts)))));
    var signer = Signature.getInstance("SHA256withECDSA");
    signer.initSign(keys.getPrivate());
    signer.update(body);
    var certificate = sequence(body, algorithm, tagged(0x03, new byte[] {0}, signer.sign()));
    return new KeyPairPem(
        pem("CERTIFICATE", certificate), pem("PRIVATE KEY", keys.getPrivate().getEncoded()));
  }

  private static byte[] time(Instant instant) {
    var text =
        DateTimeFormatter.ofPattern("yyyyMMddHHmmss'Z'", Locale.ROOT)
            .format(instant.atZone(ZoneOffset.UTC));
    // X.509 writes a year before 2050 in two digits.
    return text.compareTo("2050") < 0
        ? tagged(0x17, text.substring(2).getBytes(US_ASCII))
        : tagged(0x18, text.getBytes(US_ASCII));
  }

  private static String pem(String label, byte[] der) {
    var body = java.util.Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, body, label);
  }
}
