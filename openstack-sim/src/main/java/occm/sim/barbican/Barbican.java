package occm.sim.barbican;

import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occm.sim.model.CloudContext;
import occm.sim.rest.ApiError;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import tools.jackson.databind.node.ObjectNode;

/** The key manager's secrets and containers, without payloads. */
public final class Barbican {
  private final CloudContext context;
  private final Map<String, ObjectNode> byPath = new LinkedHashMap<>();
  private final Routes routes = new Routes();

  public Barbican(CloudContext context) {
    this.context = context;
    for (var kind : List.of("secrets", "containers")) {
      routes
          .on("POST", kind, this::create)
          .on("GET", kind + "/*", this::show)
          .on("DELETE", kind + "/*", this::delete);
    }
  }

  public static Reply versions(String root, boolean versioned) {
    var version =
        object(
            "id",
            "v1",
            "status",
            "stable",
            "links",
            List.of(object("rel", "self", "href", root + "/")));
    return versioned
        ? Reply.ok("version", version)
        : new Reply(300, object("versions", object("values", List.of(version))));
  }

  public Reply serve(Invocation call) {
    return routes.serve(call);
  }

  /** Whether a reference leads to a secret or container of the project. */
  public boolean holds(String reference, String projectId) {
    return byPath.entrySet().stream()
        .anyMatch(
            entry ->
                reference.endsWith("/" + entry.getKey())
                    && text(entry.getValue(), "project_id").equals(projectId));
  }

  public ObjectNode snapshot() {
    return object("secrets", byPath.values());
  }

  private Reply create(Invocation call) {
    var path = call.path() + "/" + context.newId();
    var reference =
        object(isSecret(call) ? "secret_ref" : "container_ref", call.root() + "/" + path);
    var created = context.zonelessTimestamp();
    var row =
        object(
            "name",
            text(call.body(), "name"),
            "status",
            "ACTIVE",
            "created",
            created,
            "updated",
            created,
            "project_id",
            call.caller().projectId());
    row.setAll(
        isSecret(call)
            ? object("secret_type", "opaque")
            : object("type", "certificate", "secret_refs", List.of(), "consumers", List.of()));
    byPath.put(path, row.setAll(reference));
    return new Reply(201, reference);
  }

  private Reply show(Invocation call) {
    return new Reply(200, find(call).deepCopy().without("project_id"));
  }

  private Reply delete(Invocation call) {
    byPath.remove(call.path(), find(call));
    return Reply.empty(204);
  }

  private ObjectNode find(Invocation call) {
    var row = byPath.get(call.path());
    var kind = isSecret(call) ? "Secret" : "Container";
    if (row == null) {
      throw new ApiError(404, kind + " not found.");
    }
    if (!call.caller().mayTouch(row)) {
      throw new ApiError(
          403,
          kind + " retrieval attempt not allowed - please review your user/project privileges");
    }
    return row;
  }

  private static boolean isSecret(Invocation call) {
    return call.segment(0).equals("secrets");
  }
}
