package occm.octavia.rig;

import java.time.Instant;
import occm.core.model.SecretRead;
import occm.core.tls.Pem;
import occm.sim.barbican.SampleCertificate;

/** Secrets as cert-manager writes them. */
public final class Secrets {
  public static final Instant FAR = Instant.parse("2100-01-01T00:00:00Z");

  private Secrets() {}

  /** With a new key. Its {@code ca.crt} is its own certificate. */
  public static SecretRead.Found issued(Instant expiry) {
    var sample = SampleCertificate.generate("www.example.com", "EC", expiry);
    return of(sample.certificatePem(), sample.keyPem());
  }

  public static SecretRead.Found of(String certificate, String key) {
    return new SecretRead.Found(
        "kubernetes.io/tls",
        new Pem("tls.crt", certificate),
        new Pem("tls.key", key),
        new Pem("ca.crt", certificate));
  }
}
