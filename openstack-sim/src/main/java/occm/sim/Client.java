package occm.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import occm.sim.http.Endpoint;
import occm.sim.http.Service;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Json;
import occm.sim.rest.Query;
import occm.sim.rest.Reply;
import tools.jackson.databind.JsonNode;

/**
 * Lets a test read and edit the cloud as a user would. These calls bypass faults, hooks, latency
 * and the call log. Paths follow the version, as in {@code lbaas/pools?name=web}. Bodies are JSON
 * text.
 */
public final class Client {
  private final Simulator cloud;
  private final Caller caller;

  Client(Simulator cloud, Caller caller) {
    this.cloud = cloud;
    this.caller = caller;
  }

  public JsonNode get(Service service, String path) {
    return expect(service, "GET", path, object());
  }

  /** Every item of a collection, across all pages. */
  public List<JsonNode> list(Service service, String path) {
    var found = new ArrayList<JsonNode>();
    var next = path;
    while (true) {
      var page = get(service, next);
      var key = page.propertyNames().iterator().next();
      page.path(key).forEach(found::add);
      if (items(page, key + "_links").stream()
          .noneMatch(link -> text(link, "rel").equals("next"))) {
        return found;
      }
      next = path + (path.contains("?") ? "&" : "?") + "marker=" + text(found.getLast(), "id");
    }
  }

  public JsonNode post(Service service, String path, String json) {
    return post(service, path, parse(json));
  }

  public JsonNode post(Service service, String path, JsonNode body) {
    return expect(service, "POST", path, body);
  }

  public JsonNode put(Service service, String path, String json) {
    return put(service, path, parse(json));
  }

  public JsonNode put(Service service, String path, JsonNode body) {
    return expect(service, "PUT", path, body);
  }

  public void delete(Service service, String path) {
    expect(service, "DELETE", path, object());
  }

  /** Returns the reply even if it is an error. The other methods throw on one. */
  public Reply send(Service service, String method, String path, String json) {
    return send(service, method, path, parse(json));
  }

  private Reply send(Service service, String method, String path, JsonNode body) {
    var parts = path.split("\\?", 2);
    var endpoint = Endpoint.home(cloud.url().toString(), service);
    return cloud.answer(
        endpoint,
        new Invocation(
            caller,
            method,
            endpoint.versionedUrl(),
            parts[0],
            Query.parse(parts.length == 2 ? parts[1] : ""),
            Map.of(),
            body));
  }

  private JsonNode expect(Service service, String method, String path, JsonNode body) {
    var reply = send(service, method, path, body);
    if (reply.status() >= 400) {
      throw new IllegalStateException(
          method + " " + path + " answered " + reply.status() + ": " + reply.body());
    }
    return reply.body();
  }

  private static JsonNode parse(String json) {
    return Json.parse(json.getBytes(UTF_8));
  }
}
