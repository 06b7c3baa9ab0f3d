package occm.sim.octavia;

import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import occm.sim.rest.ApiError;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import tools.jackson.databind.node.ObjectNode;

/** Load balancers. */
final class LoadBalancers {
  final Map<String, ObjectNode> flavors = new LinkedHashMap<>();
  final Map<String, ObjectNode> zones = new LinkedHashMap<>();
  private final Store store;
  private final Worker worker;
  private final Views views;
  private final Vips vips;
  private final Listeners listeners;
  private final Pools pools;

  LoadBalancers(
      Store store, Worker worker, Views views, Vips vips, Listeners listeners, Pools pools) {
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
      throw OctaviaValidation.forbidden();
    }
    vips.resolve(fields, call.caller());
    checkProviderFlavorAndZone(fields);
    store.checkQuota(Kind.BALANCER, text(fields, "project_id"), 1);
    var tree = new SingleCallTree(store, fields.remove("listeners"), fields.remove("pools"));
    var balancer = store.add(Kind.BALANCER, fields, null);
    try {
      vips.allocate(balancer);
      tree.build(balancer, listeners, pools, call.caller());
    } catch (ApiError refusal) {
      // Octavia rolls back only its own database, so the VIP port stays behind in Neutron.
      store.remove(balancer);
      throw refusal;
    }
    worker.boot(balancer, "PENDING_CREATE");
    return Reply.created("loadbalancer", views.created(balancer));
  }

  private void checkProviderFlavorAndZone(ObjectNode fields) {
    var providers = store.context.settings().providers();
    var provider = fields.path("provider").stringValue(providers.getFirst());
    if (!providers.contains(provider)) {
      throw new ApiError(400, "Provider '" + provider + "' is not enabled.");
    }
    if (fields.hasNonNull("flavor_id") && !flavors.containsKey(text(fields, "flavor_id"))) {
      throw OctaviaValidation.invalid("Invalid flavor_id.");
    }
    if (fields.hasNonNull("availability_zone")
        && !zones.containsKey(text(fields, "availability_zone"))) {
      throw OctaviaValidation.invalid("Invalid availability zone.");
    }
    ProviderLimits.check(Kind.BALANCER, fields, fields.put("provider", provider));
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
    if (!balancer.children().isEmpty() && !call.query().isTrue("cascade")) {
      throw OctaviaValidation.invalid(
          "Cannot delete Load Balancer " + balancer.id + " - it has children");
    }
    requireSettled(balancer, Set.of("ACTIVE", "ERROR"));
    worker.submit(balancer, "PENDING_DELETE");
    return Reply.empty(204);
  }

  private Reply failover(Invocation call) {
    var balancer = store.target(Kind.BALANCER, call);
    if (!call.caller().admin()) {
      throw OctaviaValidation.forbidden();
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
