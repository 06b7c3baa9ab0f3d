package occm.sim.nova;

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

/** Compute flavors. */
final class Flavors {
  private final CloudContext context;
  private final Map<String, ObjectNode> rows = new LinkedHashMap<>();

  Flavors(CloudContext context) {
    this.context = context;
  }

  void register(Routes routes) {
    routes
        .on(
            "GET",
            "flavors",
            _ ->
                Reply.ok(
                    "flavors",
                    rows.values().stream()
                        .map(row -> row.deepCopy().retain("id", "name", "links"))
                        .toList()))
        .on("GET", "flavors/detail", _ -> Reply.ok("flavors", rows.values()))
        .on("GET", "flavors/*", call -> Reply.ok("flavor", get(call.segment(1), 404)))
        .on("POST", "flavors", this::create)
        .on("DELETE", "flavors/*", this::delete);
  }

  ObjectNode get(String id, int statusIfAbsent) {
    var row = rows.get(id);
    if (row == null) {
      throw new ApiError(statusIfAbsent, "Flavor " + id + " could not be found.");
    }
    return row;
  }

  private Reply create(Invocation call) {
    Nova.requireAdmin(call, "os-flavor-manage:create");
    var row =
        object(
            "id",
            context.newId(),
            "vcpus",
            1,
            "ram",
            512,
            "disk",
            1,
            "swap",
            "",
            "rxtx_factor",
            1,
            "OS-FLV-EXT-DATA:ephemeral",
            0,
            "os-flavor-access:is_public",
            true,
            "links",
            List.of());
    row.setAll(call.body().path("flavor").deepCopy().asObject());
    rows.put(text(row, "id"), row);
    return Reply.ok("flavor", row);
  }

  private Reply delete(Invocation call) {
    Nova.requireAdmin(call, "os-flavor-manage:delete");
    rows.remove(text(get(call.segment(1), 404), "id"));
    return Reply.empty(202);
  }
}
