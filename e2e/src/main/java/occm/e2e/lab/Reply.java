package occm.e2e.lab;

import java.time.Duration;
import java.time.Instant;
import tools.jackson.databind.JsonNode;

/**
 * How a {@link Call} ended.
 *
 * @param answer what the pod saw: pod, port and peer, and over TCP also headers, proxy, tls and
 *     alpn
 * @param error why there is no answer, or empty
 */
public record Reply(Instant began, Duration took, JsonNode answer, String error) {
  public boolean answered() {
    return error.isEmpty();
  }

  /** The text at this path of the answer, such as {@code headers/x-forwarded-for}, or empty. */
  public String saw(String path) {
    return answer.at("/" + path).asString("");
  }

  @Override
  public String toString() {
    return answered() ? answer.toString() : error;
  }
}
