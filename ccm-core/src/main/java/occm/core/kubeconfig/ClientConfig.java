package occm.core.kubeconfig;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import occm.core.tls.TlsSettings.ClientCertificate;
import occm.core.tls.TlsSettings.Trust;

/** An API server, and who we are to it. The suppliers read their files anew at each call. */
public record ClientConfig(Server server, User user) {
  /**
   * The way to an API server.
   *
   * @param url ends with a slash
   * @param tlsName the name that its certificate must have, if that is not the URL's host
   */
  public record Server(
      URI url, Optional<String> tlsName, Optional<Proxy> proxy, Supplier<Trust> trust) {}

  /**
   * An HTTP proxy.
   *
   * @param login {@code user:password}
   */
  public record Proxy(String host, int port, Optional<String> login) {
    @Override
    public String toString() {
      return host + ":" + port;
    }
  }

  /**
   * An identity.
   *
   * @param impersonation the {@code Impersonate-} headers
   */
  public record User(
      Supplier<Optional<ClientCertificate>> certificate,
      Authenticator authenticator,
      Map<String, List<String>> impersonation) {
    public static final User ANONYMOUS = of(() -> Credentials.NONE);

    public static User of(Authenticator authenticator) {
      return new User(Optional::empty, authenticator, Map.of());
    }
  }
}
