package occm.openstack.session;

import java.net.URI;
import java.util.Optional;
import occm.openstack.transport.Transport.Request;
import occm.openstack.transport.Transport.Response;

/** Follows a redirect only where the token stays with the same server and the method is kept. */
final class Redirects {
  private Redirects() {}

  static Optional<Request> follow(Request request, Response response) {
    boolean keepsMethod =
        switch (response.status()) {
          case 307, 308 -> true;
          case 301, 302, 303 -> request.method().equals("GET");
          default -> false;
        };
    if (!keepsMethod || response.header("Location").isEmpty()) {
      return Optional.empty();
    }
    try {
      return Optional.of(request.uri().resolve(response.header("Location")))
          .filter(target -> isSameServer(request.uri(), target))
          .map(
              target ->
                  new Request(
                      request.method(),
                      target,
                      request.headers(),
                      request.body(),
                      request.timeout()));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  private static boolean isSameServer(URI from, URI to) {
    boolean unchanged = from.getScheme().equals(to.getScheme()) && from.getPort() == to.getPort();
    boolean upgraded = from.getScheme().equals("http") && "https".equals(to.getScheme());
    return from.getHost().equalsIgnoreCase(to.getHost()) && (unchanged || upgraded);
  }
}
