package occm.sim.neutron;

import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.strings;

import java.util.Set;
import java.util.stream.Stream;
import occm.sim.rest.ApiError;
import occm.sim.rest.Invocation;
import occm.sim.rest.Json;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import occm.sim.rest.Types;
import tools.jackson.databind.node.ObjectNode;

/** The tags API, which is the only way to tag a Neutron resource. */
final class Tags {
  private final Resources kind;
  private final NeutronValidation validation;

  Tags(Resources kind, NeutronValidation validation) {
    this.kind = kind;
    this.validation = validation;
  }

  void register(Routes routes) {
    var path = kind.path() + "/*/tags";
    routes
        .on("GET", path, call -> Reply.ok("tags", target(call).path("tags")))
        .on("PUT", path, this::replace)
        .on("DELETE", path, this::clear)
        .on("PUT", path + "/*", this::add)
        .on("DELETE", path + "/*", this::remove);
  }

  private Reply replace(Invocation call) {
    var row = target(call);
    if (!Types.listOf(Types.TEXT).test(call.body().path("tags"))
        || Set.copyOf(strings(call.body(), "tags")).size() != call.body().path("tags").size()) {
      throw NeutronValidation.invalidInput("Invalid tags body");
    }
    store(row, strings(call.body(), "tags").stream());
    return Reply.ok("tags", row.path("tags"));
  }

  private Reply clear(Invocation call) {
    store(target(call), Stream.of());
    return Reply.empty(204);
  }

  private Reply add(Invocation call) {
    var row = target(call);
    if (!Types.TEXT.test(Json.of(call.segment(3)))) {
      throw NeutronValidation.invalidInput(
          "'" + call.segment(3) + "' exceeds maximum length of 255");
    }
    store(row, Stream.concat(strings(row, "tags").stream(), Stream.of(call.segment(3))));
    return Reply.empty(201);
  }

  private Reply remove(Invocation call) {
    var row = target(call);
    var tag = call.segment(3);
    if (!strings(row, "tags").contains(tag)) {
      throw new ApiError(404, "TagNotFound", "Tag " + tag + " could not be found.");
    }
    store(row, strings(row, "tags").stream().filter(each -> !each.equals(tag)));
    return Reply.empty(204);
  }

  private ObjectNode target(Invocation call) {
    validation.require("standard-attr-tag");
    return kind.target(call);
  }

  private void store(ObjectNode row, Stream<String> tags) {
    kind.update(row, object("tags", tags.distinct().sorted().toList()));
  }
}
