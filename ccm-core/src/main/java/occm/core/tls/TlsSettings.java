package occm.core.tls;

import java.util.List;
import java.util.Optional;

/** Whom to trust, and the certificate to present. Equal settings can share connections. */
public record TlsSettings(Trust trust, Optional<ClientCertificate> client) {
  public sealed interface Trust {
    /** Only these authorities. */
    record Authorities(Pem bundle) implements Trust {}

    /** The machine's PEM roots, or the Java runtime's own if it has none. */
    record SystemRoots(List<Pem> files) implements Trust {}

    /** Neither the chain nor the host name is checked. */
    record Anyone() implements Trust {}
  }

  public record ClientCertificate(Pem chain, Pem key) {}
}
