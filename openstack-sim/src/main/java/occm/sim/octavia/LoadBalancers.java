package occm.sim.octavia;

import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.Set;
import occm.sim.rest.ApiError;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;

/** Load balancers. */
final class LoadBalancers {
  private final Store store;
  private final Worker worker;
  private final Views views;
  private final Vips vips;
  private final Offerings offerings;
  private final Listeners listeners;
  private final Pools pools;

  LoadBalancers(
      Store store,
      Worker worker,
      Views views,
      Vips vips,
      Offerings offerings,
      Listeners listeners,
      Pools pools) {
    this.store = store;
    this.worker = worker;
    this.views = views;
    this.vips = vips;
    this.offerings = offerings;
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
        .on("GET", "lbaas/loadbalancers/*/statuses", this::statuses);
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
    offerings.resolve(fields);
    store.checkQuota(Kind.BALANCER, text(fields, "project_id"), 1);
    ProviderLimits.checkZone(fields);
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

  private Reply update(Invocation call) {
    var balancer = store.target(Kind.BALANCER, call);
    var changes = store.changes(Kind.BALANCER, call);
    vips.checkGroups(changes, call.caller());
    requireSettled(balancer, Set.of("ACTIVE"));
    balancer.edit().setAll(changes);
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
    if (balancer.isOvn()) {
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
