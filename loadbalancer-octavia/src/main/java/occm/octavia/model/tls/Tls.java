package occm.octavia.model.tls;

import java.util.List;

/**
 * How a listener terminates TLS. An empty field keeps the value that it has in Octavia.
 *
 * @param certificate empty if the listener does not terminate TLS
 * @param clientCa the authorities that must have signed a client's certificate; empty to ask for
 *     none
 */
public record Tls(
    String certificate,
    List<String> sniCertificates,
    List<String> versions,
    String ciphers,
    List<String> alpnProtocols,
    String clientCa) {

  /** Sorts both lists: Octavia keeps no order of certificates, and versions have none. */
  public Tls {
    sniCertificates = sniCertificates.stream().sorted().toList();
    versions = versions.stream().sorted().toList();
  }

  public static Tls of(String certificate) {
    return new Tls(certificate, List.of(), List.of(), "", List.of(), "");
  }

  public boolean isOn() {
    return !certificate.isEmpty();
  }
}
