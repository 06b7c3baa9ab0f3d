package occm.octavia.model.spec;

import java.util.List;

/**
 * How a listener terminates TLS. What is empty is left to Octavia, or to whoever set it there.
 *
 * @param certificate empty if it does not terminate TLS
 */
public record Tls(
    String certificate,
    List<String> sniCertificates,
    List<String> versions,
    String ciphers,
    List<String> alpnProtocols) {

  /** Octavia keeps no order among the certificates, and the versions have none. */
  public Tls {
    sniCertificates = sniCertificates.stream().sorted().toList();
    versions = versions.stream().sorted().toList();
  }

  public static Tls of(String certificate) {
    return new Tls(certificate, List.of(), List.of(), "", List.of());
  }

  public boolean isOn() {
    return !certificate.isEmpty();
  }
}
