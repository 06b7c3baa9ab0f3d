package occm.sim.barbican;

/** What Octavia finds when it loads a certificate from a reference. */
public enum CertificateState {
  USABLE,
  /** A secret whose payload is not a PKCS12 bundle, or needs a passphrase. */
  NOT_PKCS12,
  /** Nothing, or a container that lacks a certificate or a key in PEM. */
  UNAVAILABLE
}
