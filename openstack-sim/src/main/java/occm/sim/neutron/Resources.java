package occm.sim.neutron;

import static occm.sim.rest.Json.array;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.sim.model.CloudContext;
import occm.sim.model.Quota;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Filters;
import occm.sim.rest.Invocation;
import occm.sim.rest.Json;
import occm.sim.rest.Page;
import occm.sim.rest.Reply;
import occm.sim.rest.Schema;
import occm.sim.rest.Types;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One Neutron collection, with what all have in common: owners, revisions, quotas and lists. */
final class Resources {
  static final Schema OWNED =
      new Schema()
          .fixed("project_id", Types.TEXT, "")
          .fixed("tenant_id", Types.TEXT, "")
          .editable("description", Types.TEXT, "");
  static final Schema NAMED = OWNED.editable("name", Types.TEXT, "");

  private final Map<String, ObjectNode> rows = new TreeMap<>();
  private final CloudContext context;
  private final NeutronValidation validation;
  private final Quota quota;
  private final Function<String, ApiError> notFound;
  private final Predicate<JsonNode> visibleToAll;

  Resources(
      CloudContext context,
      Quota quota,
      String errorType,
      String errorFormat,
      Predicate<JsonNode> visibleToAll) {
    this.context = context;
    this.validation = new NeutronValidation(context.settings());
    this.quota = quota;
    this.notFound = id -> new ApiError(404, errorType, errorFormat.replace("%s", id));
    this.visibleToAll = visibleToAll;
  }

  Quota quota() {
    return quota;
  }

  String plural() {
    return quota.key() + "s";
  }

  String path() {
    return plural().replace('_', '-');
  }

  Collection<ObjectNode> all() {
    return rows.values();
  }

  List<ObjectNode> where(String field, String value) {
    return rows.values().stream().filter(row -> text(row, field).equals(value)).toList();
  }

  ObjectNode get(String id) {
    var row = rows.get(id);
    if (row == null) {
      throw notFound.apply(id);
    }
    return row;
  }

  /** Another project's resource is not found, rather than forbidden. */
  ObjectNode get(String id, Caller caller) {
    var row = get(id);
    if (!caller.mayTouch(row) && !visibleToAll.test(row)) {
      throw notFound.apply(id);
    }
    return row;
  }

  /** The resource that a call changes. Throws if the caller may not, or If-Match is out of date. */
  ObjectNode target(Invocation call) {
    var row = get(call.segment(1), call.caller());
    if (!call.caller().mayTouch(row)) {
      throw NeutronValidation.forbidden("rule:update_" + quota.key());
    }
    var expected = call.header("If-Match").replace("\"", "");
    if (expected.startsWith("revision_number=")
        && context.settings().extension("revision-if-match")
        && !expected.equals("revision_number=" + number(row, "revision_number"))) {
      throw new ApiError(
          412,
          "RevisionNumberConstraintFailed",
          "Constrained to %s, but current revision is %d"
              .formatted(expected.split("=", 2)[1], number(row, "revision_number")));
    }
    return row;
  }

  JsonNode body(Invocation call) {
    var body = call.body().path(quota.key());
    if (!body.isObject()) {
      throw new ApiError(400, "Unable to find '" + quota.key() + "' in request body");
    }
    return body;
  }

  ObjectNode changes(Schema schema, Invocation call) {
    return schema.update(body(call), validation);
  }

  /** A valid new resource within its project's quota, not yet stored. */
  ObjectNode draft(Schema schema, JsonNode body, Caller caller) {
    var row = object("id", context.newId()).setAll(schema.create(body, validation));
    var project =
        Stream.of(text(row, "project_id"), text(row, "tenant_id"), caller.projectId())
            .filter(id -> !id.isEmpty())
            .findFirst()
            .orElseThrow();
    if (!caller.admin() && !project.equals(caller.projectId())) {
      throw new ApiError(
          400,
          "Specifying 'project_id' or 'tenant_id' other than the authenticated project in request requires admin privileges");
    }
    int limit = context.settings().quota(quota);
    if (limit >= 0 && where("project_id", project).size() >= limit) {
      throw new ApiError(
          409, "OverQuota", "Quota exceeded for resources: ['" + quota.key() + "'].");
    }
    var now = context.timestamp();
    return row.setAll(
        object(
            "project_id",
            project,
            "tenant_id",
            project,
            "tags",
            List.of(),
            "revision_number",
            1,
            "created_at",
            now,
            "updated_at",
            now));
  }

  ObjectNode add(ObjectNode row) {
    rows.put(text(row, "id"), row);
    return row;
  }

  void remove(JsonNode row) {
    rows.remove(text(row, "id"));
  }

  /** Applies changes, and raises the revision number if any value differs. */
  void update(ObjectNode row, ObjectNode changes) {
    if (changes.properties().stream()
        .anyMatch(change -> !change.getValue().equals(row.get(change.getKey())))) {
      touch(row.setAll(changes));
    }
  }

  void touch(ObjectNode row) {
    row.put("revision_number", number(row, "revision_number") + 1)
        .put("updated_at", context.timestamp());
  }

  Reply reply(int status, ObjectNode row) {
    return new Reply(status, object(quota.key(), view(row)));
  }

  Reply show(Invocation call) {
    return Reply.ok(
        quota.key(),
        Filters.project(view(get(call.segment(1), call.caller())), call.query().all("fields")));
  }

  Reply list(Invocation call) {
    Predicate<JsonNode> visible = row -> call.caller().mayTouch(row) || visibleToAll.test(row);
    var page =
        Page.of(
            rows.values(),
            row -> text(row, "id"),
            visible.and(NeutronFilters.of(quota, call.query(), validation)),
            call.query(),
            context.settings().pageSize(),
            notFound);
    var body =
        object(
            plural(),
            page.rows().stream()
                .map(row -> Filters.project(view(row), call.query().all("fields")))
                .toList());
    var links = array(page.next(call.url(), call.query()).toList());
    if (!links.isEmpty() || !call.query().last("limit").isEmpty()) {
      var first = page.rows().isEmpty() ? "" : text(page.rows().getFirst(), "id");
      page.previous(call.url(), call.query(), first).forEach(links::add);
    }
    return new Reply(200, links.isEmpty() ? body : body.set(plural() + "_links", links));
  }

  private ObjectNode view(ObjectNode row) {
    var hidden =
        NeutronValidation.EXTENSION_BY_FIELD.keySet().stream()
            .filter(field -> !validation.knows(field))
            .toList();
    return hidden.isEmpty() ? row : Json.shallowCopy(row).without(hidden);
  }
}
