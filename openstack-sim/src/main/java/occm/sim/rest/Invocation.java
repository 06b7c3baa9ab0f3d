package occm.sim.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * An authenticated call to one service.
 *
 * @param root the URL of the service, up to and including its version
 * @param path what follows the root, still encoded
 */
public record Invocation(
    Caller caller,
    String method,
    String root,
    String path,
    Query query,
    Map<String, String> headers,
    JsonNode body) {
  /** A path segment, counted from zero and decoded. */
  public String segment(int index) {
    return URLDecoder.decode(path.split("/")[index].replace("+", "%2B"), UTF_8);
  }

  public String header(String name) {
    return headers.getOrDefault(name, "");
  }

  public String url() {
    return root + "/" + path;
  }

  @Override
  public String toString() {
    return method + " " + path;
  }
}
