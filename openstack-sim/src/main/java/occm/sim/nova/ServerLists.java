package occm.sim.nova;

import static occm.sim.rest.Json.array;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import occm.sim.model.Settings;
import occm.sim.rest.ApiError;
import occm.sim.rest.Filters;
import occm.sim.rest.Invocation;
import occm.sim.rest.Page;
import occm.sim.rest.Reply;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Filters and pages servers. */
record ServerLists(Settings settings) {
  private static final int TENANT_UUID_FILTER = 83;

  Reply list(Collection<ObjectNode> newestFirst, Invocation call, UnaryOperator<ObjectNode> view) {
    var page =
        Page.of(
            newestFirst,
            server -> text(server, "id"),
            filter(call),
            call.query(),
            settings.pageSize(),
            marker -> new ApiError(400, "marker [" + marker + "] not found"));
    var body = object("servers", page.rows().stream().map(view).toList());
    var links = array(page.next(call.url(), call.query()).toList());
    return new Reply(200, links.isEmpty() ? body : body.set("servers_links", links));
  }

  /** Nova ignores the filters that it does not know or the caller may not use. */
  private Predicate<JsonNode> filter(Invocation call) {
    var query = call.query();
    Predicate<JsonNode> filter = Nova::isListed;
    if (query.isTrue("all_tenants")) {
      Nova.requireAdmin(call, "servers:detail:get_all_tenants");
    } else {
      filter = filter.and(Filters.byField("project_id", List.of(call.caller().projectId())));
    }
    if (!query.all("status").isEmpty()) {
      filter = filter.and(Filters.byField("status", query.all("status")));
    }
    if (!query.last("uuid").isEmpty()
        && (call.caller().admin()
            || Microversion.of(call, settings).minor() >= TENANT_UUID_FILTER)) {
      filter = filter.and(Filters.byField("id", List.of(query.last("uuid"))));
    }
    try {
      // Nova escapes every bar before MySQL, which ignores case, does the matching.
      var name = Pattern.compile(query.last("name").replace("|", "\\|"), Pattern.CASE_INSENSITIVE);
      return filter.and(server -> name.matcher(text(server, "name")).find());
    } catch (PatternSyntaxException _) {
      throw new ApiError(
          400,
          "Invalid input for query parameters name. Value: "
              + query.last("name")
              + ". It is not a 'regex'");
    }
  }
}
