package occm.sim.octavia;

import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Load balancers. */
final class Balancers {
  final Map<String, ObjectNode> flavors = new LinkedHashMap<>();
  final Map<String, ObjectNode> zones = new LinkedHashMap<>();
  private final Store store;
  private final Worker worker;
  private final Views views;
  private final Vips vips;
  private final Listeners listeners;
  private final Pools pools;

  Balancers(Store store, Worker worker, Views views, Vips vips, Listeners listeners, Pools pools) {
    this.store = store;
    this.worker = worker;
    this.views = views;
    this.vips = vips;
    this.listeners = listeners;
    this.pools = pools;
  }

  void register(Routes routes) {
    routes
        .on("POST", "lbaas/loadbalancers", this::create)
        .on("PUT", "lbaas/loadbalancers/*", this::update)
        .on("DELETE", "lbaas/loadbalancers/*", this::delete)
        .on("PUT", "lbaas/loadbalancers/*/failover", this::failover)
        .on("GET", "lbaas/loadbalancers/*/status", this::statuses)
        .on("GET", "lbaas/loadbalancers/*/statuses", this::statuses)
        .on("GET", "lbaas/flavors", _ -> Reply.ok("flavors", flavors.values()))
        .on("GET", "lbaas/availabilityzones", _ -> Reply.ok("availability_zones", zones.values()));
  }

  private Reply create(Invocation call) {
    var fields = store.draft(Kind.BALANCER, store.body(Kind.BALANCER, call));
    if (text(fields, "project_id").isEmpty()) {
      fields.put("project_id", call.caller().projectId());
    }
    if (!call.caller().mayTouch(fields)) {
      throw OctaviaDialect.forbidden();
    }
    vips.resolve(fields, call.caller());
    checkOffer(fields);
    store.checkQuota(Kind.BALANCER, text(fields, "project_id"), 1);
    var graph = object("listeners", fields.remove("listeners"), "pools", fields.remove("pools"));
    var balancer = store.add(Kind.BALANCER, fields, null);
    try {
      vips.allocate(balancer);
      addChildren(balancer, graph, call.caller());
    } catch (ApiError refusal) {
      vips.release(balancer);
      store.remove(balancer);
      throw refusal;
    }
    worker.boot(balancer, "PENDING_CREATE");
    return Reply.created("loadbalancer", views.tree(balancer));
  }

  private void checkOffer(ObjectNode fields) {
    var providers = store.world.settings().providers();
    var provider = fields.path("provider").stringValue(providers.getFirst());
    if (!providers.contains(provider)) {
      throw new ApiError(400, "Provider '" + provider + "' is not enabled.");
    }
    if (fields.hasNonNull("flavor_id") && !flavors.containsKey(text(fields, "flavor_id"))) {
      throw OctaviaDialect.validation("Invalid flavor_id.");
    }
    if (fields.hasNonNull("availability_zone")
        && !zones.containsKey(text(fields, "availability_zone"))) {
      throw OctaviaDialect.validation("Invalid availability zone.");
    }
    ProviderLimits.check(Kind.BALANCER, fields, fields.put("provider", provider));
  }

  /** In a single-call create, pools go by their names, which must therefore differ. */
  private void addChildren(Resource balancer, JsonNode graph, Caller caller) {
    var poolByName = new HashMap<String, Resource>();
    var nested =
        items(graph, "listeners").stream()
            .map(listener -> listener.path("default_pool"))
            .filter(JsonNode::isObject)
            .toList();
    for (var body :
        Stream.concat(
                items(graph, "pools").stream(), nested.stream().filter(pool -> pool.size() > 1))
            .toList()) {
      if (text(body, "name").isEmpty()) {
        throw OctaviaDialect.validation(
            "Pools must be named when creating a fully populated loadbalancer.");
      }
      if (poolByName.put(
              text(body, "name"), pools.add(balancer, store.draft(Kind.POOL, body), caller))
          != null) {
        throw OctaviaDialect.validation(
            "Pool names must be unique when creating a fully populated loadbalancer.");
      }
    }
    for (var body : items(graph, "listeners")) {
      var fields = store.draft(Kind.LISTENER, body);
      if (fields.remove("default_pool") instanceof ObjectNode wanted) {
        var pool = poolByName.get(text(wanted, "name"));
        if (pool == null) {
          throw new ApiError(400, "Missing details for Pool object: " + text(wanted, "name"));
        }
        fields.put("default_pool_id", pool.id);
      }
      listeners.add(balancer, fields);
    }
  }

  private Reply update(Invocation call) {
    var balancer = store.target(Kind.BALANCER, call);
    var changes = store.changes(Kind.BALANCER, call);
    requireSettled(balancer, Set.of("ACTIVE"));
    balancer.fields.setAll(changes);
    worker.submit(balancer, "PENDING_UPDATE");
    return views.reply(200, balancer);
  }

  private Reply delete(Invocation call) {
    var balancer = store.target(Kind.BALANCER, call);
    if (!balancer.children.isEmpty() && !call.query().isTrue("cascade")) {
      throw OctaviaDialect.validation(
          "Cannot delete Load Balancer " + balancer.id + " with children");
    }
    requireSettled(balancer, Set.of("ACTIVE", "ERROR"));
    worker.submit(balancer, "PENDING_DELETE");
    return Reply.empty(204);
  }

  private Reply failover(Invocation call) {
    var balancer = store.target(Kind.BALANCER, call);
    if (!call.caller().admin()) {
      throw OctaviaDialect.forbidden();
    }
    requireSettled(balancer, Set.of("ACTIVE", "ERROR"));
    if (balancer.get("provider").equals("ovn")) {
      throw new ApiError(
          501,
          "Provider 'ovn' does not support a requested action: OVN provider does not support loadbalancer failover");
    }
    worker.boot(balancer, "PENDING_UPDATE");
    return Reply.empty(202);
  }

  private Reply statuses(Invocation call) {
    return Reply.ok(
        "statuses", object("loadbalancer", views.statuses(store.target(Kind.BALANCER, call))));
  }

  private static void requireSettled(Resource balancer, Set<String> allowed) {
    if (!allowed.contains(balancer.status)) {
      throw new ApiError(
          409, "Invalid state " + balancer.status + " of loadbalancer resource " + balancer.id);
    }
  }
}
