package occm.sim.rest;

import static occm.sim.rest.Json.object;

import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** A service's answer. An empty body is a missing node, and one that is not JSON a binary node. */
public record Reply(int status, JsonNode body, Map<String, String> headers) {
  public Reply(int status, JsonNode body) {
    this(status, body, Map.of());
  }

  public static Reply ok(String key, Object value) {
    return new Reply(200, object(key, value));
  }

  public static Reply created(String key, JsonNode value) {
    return new Reply(201, object(key, value));
  }

  public static Reply empty(int status) {
    return new Reply(status, JsonNodeFactory.instance.missingNode());
  }
}
