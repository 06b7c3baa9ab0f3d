package occm.openstack.transport;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;

/** Carries one request to its answer. It follows no redirect and repeats nothing. */
@FunctionalInterface
public interface Transport {
  /**
   * The exception tells what is known of the request: a {@code ConnectException}, {@code
   * HttpConnectTimeoutException} or {@code SSLHandshakeException} that it never left, another
   * {@code HttpTimeoutException} that no whole answer came in time, any other that it was cut off.
   */
  Response send(Request request) throws IOException, InterruptedException;

  /** The body is empty if there is none. The timeout runs to the last byte of the answer. */
  record Request(
      String method, URI uri, Map<String, String> headers, String body, Duration timeout) {
    /** Headers and body may hold secrets. */
    @Override
    public String toString() {
      return method + " " + uri;
    }
  }

  record Response(int status, Map<String, String> headers, String body) {
    /** The name may be in any case. Empty if there is no such header. */
    public String header(String name) {
      return headers.entrySet().stream()
          .filter(header -> header.getKey().equalsIgnoreCase(name))
          .map(Map.Entry::getValue)
          .findFirst()
          .orElse("");
    }

    /** Headers and body may hold secrets. */
    @Override
    public String toString() {
      return "HTTP " + status;
    }
  }
}
