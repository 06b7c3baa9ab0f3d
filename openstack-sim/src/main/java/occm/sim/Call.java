package occm.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.sim.http.Service.IDENTITY;
import static occm.sim.http.Service.LOAD_BALANCER;

import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.sim.http.Endpoint;
import occm.sim.http.Request;
import occm.sim.http.Service;
import occm.sim.rest.Json;
import tools.jackson.databind.JsonNode;

/**
 * One request to the cloud.
 *
 * @param path what follows the version, such as {@code lbaas/pools}; empty for a version document
 * @param query the query string, still encoded
 * @param status the status that the service answered with; 0 before that, or if it never did
 */
public record Call(
    Instant time,
    Endpoint endpoint,
    String method,
    boolean versioned,
    String path,
    String query,
    Map<String, String> headers,
    String body,
    int status) {
  static Call of(Instant time, Endpoint endpoint, Request request) {
    var segments =
        Stream.of(request.uri().getRawPath().substring(endpoint.path().length()).split("/"))
            .filter(segment -> !segment.isEmpty())
            .toList();
    var first = segments.isEmpty() ? "" : segments.getFirst();
    boolean versioned =
        first.equals(endpoint.service().version())
            || (endpoint.service() == LOAD_BALANCER && first.equals("v2"));
    var path = String.join("/", segments.subList(versioned ? 1 : 0, segments.size()));
    return new Call(
        time,
        endpoint,
        request.method(),
        versioned,
        path,
        Objects.requireNonNullElse(request.uri().getRawQuery(), ""),
        request.headers(),
        new String(request.body(), UTF_8),
        0);
  }

  public Service service() {
    return endpoint.service();
  }

  public boolean isLogin() {
    return service() == IDENTITY && versioned && is("POST", "auth/tokens");
  }

  /** Whether it asks for a change, even if refused. A login is not a write. */
  public boolean isWrite() {
    return !method.equals("GET") && !method.equals("HEAD") && !isLogin();
  }

  /** Whether it has this method and path, where {@code *} stands for one segment. */
  public boolean is(String wantedMethod, String pattern) {
    return method.equals(wantedMethod)
        && path.matches(Pattern.quote(pattern).replace("*", "\\E[^/]+\\Q"));
  }

  public JsonNode json() {
    return Json.parse(body.getBytes(UTF_8));
  }

  Call answered(int with) {
    return new Call(time, endpoint, method, versioned, path, query, headers, body, with);
  }

  @Override
  public String toString() {
    return method
        + " "
        + service().type()
        + " /"
        + path
        + (query.isEmpty() ? "" : "?" + query)
        + " -> "
        + status;
  }
}
