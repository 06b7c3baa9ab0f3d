package occm.sim.octavia;

import static occm.sim.rest.Json.object;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.sim.rest.ApiError;
import occm.sim.rest.Filters;
import occm.sim.rest.Invocation;
import occm.sim.rest.Page;
import occm.sim.rest.Query;
import occm.sim.rest.Reply;

/** Octavia's reads: filters, chosen fields and pages. */
final class Lists {
  private static final Set<String> COMPUTED =
      Set.of("id", "provisioning_status", "operating_status", "created_at", "updated_at");

  private final Store store;
  private final Views views;

  Lists(Store store, Views views) {
    this.store = store;
    this.views = views;
  }

  Reply show(Resource resource, Invocation call) {
    return Reply.ok(resource.kind.key, Filters.project(views.of(resource), fields(call)));
  }

  Reply list(Kind kind, Collection<Resource> resources, Invocation call) {
    var query = call.query();
    var project =
        query.last("project_id").isEmpty() ? query.last("tenant_id") : query.last("project_id");
    if (!project.isEmpty() && !call.caller().mayTouch(object("project_id", project))) {
      throw OctaviaValidation.forbidden();
    }
    Predicate<Resource> filter = resource -> call.caller().mayTouch(resource.balancer().fields);
    for (var name : query.parameters().keySet()) {
      if (!Filters.NOT_FILTERS.contains(name)) {
        filter = filter.and(filter(kind, name, query));
      }
    }
    var page =
        Page.of(
            resources,
            resource -> resource.id,
            filter,
            query,
            store.context.settings().pageSize(),
            marker ->
                new ApiError(400, "Supplied pagination marker '" + marker + "' is not valid."));
    // The links keep none of the filters.
    var kept = Query.parse("");
    var links = page.next(call.url(), kept);
    if (!query.last("marker").isEmpty() && !page.rows().isEmpty()) {
      links = Stream.concat(page.previous(call.url(), kept, page.rows().getFirst().id), links);
    }
    return new Reply(
        200,
        object(
            kind.plural(),
            page.rows().stream()
                .map(resource -> Filters.project(views.of(resource), fields(call)))
                .toList(),
            kind.plural() + "_links",
            links.toList()));
  }

  private static List<String> fields(Invocation call) {
    return call.query().all("fields");
  }

  private Predicate<Resource> filter(Kind kind, String name, Query query) {
    var value = query.last(name);
    if (Filters.TAG_FILTERS.contains(name) && store.validation.knows("tags")) {
      var byTags = Filters.byTags(name, query.all(name));
      return resource -> byTags.test(resource.fields);
    }
    if (query.all(name).size() > 1) {
      // Real Octavia passes a repeated filter to its database as a list, and that query fails.
      throw new ApiError(
          500,
          "(pymysql.err.OperationalError) Illegal parameter data types varchar and row for operation '='");
    }
    if (Set.of("loadbalancer_id", "load_balancer_id").contains(name)
        && (kind == Kind.LISTENER || kind == Kind.POOL)) {
      return resource -> resource.balancer().id.equals(value);
    }
    if (name.equals("project_id") || name.equals("tenant_id")) {
      return resource -> resource.projectId().equals(value);
    }
    if (name.equals("pool_id") && kind == Kind.MONITOR) {
      return resource -> resource.parent().id.equals(value);
    }
    var standard = kind.schema().defaults().path(name);
    if (!COMPUTED.contains(name)
        && (standard.isMissingNode()
            || standard.isContainer()
            || name.equals("listener_id")
            || !store.validation.knows(name))) {
      throw new ApiError(400, "One or more arguments are either duplicate or invalid");
    }
    var byField = Filters.byField(name, List.of(value));
    return resource ->
        byField.test(resource.fields.has(name) ? resource.fields : views.of(resource));
  }
}
