package occm.core.kube;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.kubeconfig.ClientConfig.Server;
import occm.core.net.Ip;

/**
 * Chooses among the addresses of the API server's name. The JDK's HTTP client only ever dials the
 * first.
 */
final class ServerAddresses {
  private final String host;
  private final boolean resolvable;
  private final boolean needsAddress;
  private volatile Optional<String> chosen = Optional.empty();

  ServerAddresses(Server server) {
    this.host = server.url().getHost();
    // A proxy resolves the name itself.
    this.resolvable = server.proxy().isEmpty() && !host.startsWith("[") && Ip.parse(host).isEmpty();
    // Given a name, the JDK would send that in the TLS handshake, and not tls-server-name.
    this.needsAddress = server.tlsName().isPresent();
  }

  /** The address to dial, as a URL's host. Empty leaves the choice to the JDK. */
  Optional<String> current() {
    return chosen.or(() -> needsAddress ? resolve().stream().findFirst() : Optional.empty());
  }

  /** Moves on from what {@link #current} gave, and returns how many addresses there are. */
  int failed(Optional<String> tried) {
    var all = resolve();
    int next = tried.map(all::indexOf).orElse(0) + 1;
    chosen = next > 0 && next < all.size() ? Optional.of(all.get(next)) : Optional.empty();
    return all.size();
  }

  private List<String> resolve() {
    try {
      return resolvable
          ? Stream.of(InetAddress.getAllByName(host))
              .map(InetAddress::getHostAddress)
              .map(address -> address.contains(":") ? "[" + address + "]" : address)
              .distinct()
              .toList()
          : List.of();
    } catch (UnknownHostException _) {
      return List.of();
    }
  }
}
