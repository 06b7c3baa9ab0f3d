package occm.sim.octavia;

import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.List;
import java.util.Set;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Json;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Pools. */
final class Pools {
  private final Store store;
  private final Worker worker;
  private final Views views;
  private final Members members;
  private final Monitors monitors;
  private final OvnAffinity affinity;
  private final ListenerCertificates certificates;

  Pools(
      Store store,
      Worker worker,
      Views views,
      Members members,
      Monitors monitors,
      OvnAffinity affinity,
      ListenerCertificates certificates) {
    this.certificates = certificates;
    this.store = store;
    this.worker = worker;
    this.views = views;
    this.members = members;
    this.monitors = monitors;
    this.affinity = affinity;
  }

  void register(Routes routes) {
    routes
        .on("POST", "lbaas/pools", this::create)
        .on("PUT", "lbaas/pools/*", this::update)
        .on("DELETE", "lbaas/pools/*", this::delete);
  }

  static void checkFit(String listener, String pool) {
    var fitting =
        switch (listener) {
          case "TCP" -> Set.of("HTTP", "HTTPS", "PROXY", "PROXYV2", "TCP");
          case "HTTP", "TERMINATED_HTTPS" -> Set.of("HTTP", "PROXY", "PROXYV2");
          case "HTTPS" -> Set.of("HTTPS", "PROXY", "PROXYV2", "TCP");
          default -> Set.of(listener);
        };
    if (!fitting.contains(pool)) {
      throw OctaviaValidation.invalid(
          "The pool protocol '"
              + pool
              + "' is invalid while the listener protocol is '"
              + listener
              + "'.");
    }
  }

  private Reply create(Invocation call) {
    var fields = store.draft(Kind.POOL, store.body(Kind.POOL, call));
    if (!fields.hasNonNull("listener_id") && !fields.hasNonNull("loadbalancer_id")) {
      throw OctaviaValidation.invalid("Must provide at least one of: loadbalancer_id, listener_id");
    }
    var owner =
        fields.hasNonNull("listener_id")
            ? store.get(Kind.LISTENER, text(fields, "listener_id"), call.caller())
            : store.get(Kind.BALANCER, text(fields, "loadbalancer_id"), call.caller());
    checkTimeout(text(fields, "protocol"), fields);
    if (owner.defaultPool().isPresent()) {
      throw new ApiError(409, "This listener already has a default pool");
    }
    Worker.requireMutable(owner);
    ProviderLimits.checkAlgorithm(fields, owner.balancer().fields);
    // Only a load balancer's single-call create builds a pool's children.
    var pool = add(owner, fields.without(List.of("members", "healthmonitor")), call.caller());
    worker.submit(pool, "PENDING_CREATE");
    return views.reply(201, pool);
  }

  /** Adds a pool to a load balancer, or to a listener as its default. */
  Resource add(Resource owner, ObjectNode fields, Caller caller) {

    if (owner.kind == Kind.LISTENER) {
      checkFit(owner.get("protocol"), text(fields, "protocol"));
    }
    if (fields.path("tls_enabled").booleanValue(false) && !fields.hasNonNull("alpn_protocols")) {
      fields.set("alpn_protocols", Json.of(ListenerTls.PROTOCOLS));
    }
    check(fields, owner.balancer());
    certificates.checkAuthority(fields, owner.balancer());
    store.checkQuota(Kind.POOL, owner.projectId(), 1);
    var memberBodies = items(fields, "members");
    var monitorBody = fields.path("healthmonitor");
    var pool =
        store.add(Kind.POOL, fields.without(List.of("members", "healthmonitor")), owner.balancer());
    affinity.poolCreated(pool);
    if (monitorBody.isObject()) {
      monitors.add(pool, store.draft(Kind.MONITOR, monitorBody));
    }
    members.addAll(
        pool, memberBodies.stream().map(body -> members.draft(pool, body, caller)).toList());
    if (owner.kind == Kind.LISTENER) {
      owner.fields.put("default_pool_id", pool.id);
    }
    return pool;
  }

  private Reply update(Invocation call) {
    var pool = store.target(Kind.POOL, call);
    var changes = store.changes(Kind.POOL, call);
    var changed = pool.fields.deepCopy().setAll(changes);
    checkTimeout(pool.get("protocol"), changes);
    check(changed, pool.balancer());
    certificates.checkAuthority(changed, pool.balancer());
    Worker.requireMutable(pool);
    ProviderLimits.checkAlgorithm(changes, pool.balancer().fields);
    pool.edit().setAll(changed);
    worker.submit(
        pool,
        "PENDING_UPDATE",
        () -> {
          affinity.poolUpdated(pool, changes);
          if (affinity.failsAfterUpdate(pool, changes)) {
            worker.mark(pool, "ERROR");
          }
        });
    return views.reply(200, pool);
  }

  private Reply delete(Invocation call) {
    var pool = store.target(Kind.POOL, call);
    Worker.requireMutable(pool);
    worker.submit(pool, "PENDING_DELETE", () -> affinity.poolDeleted(pool));
    return Reply.empty(204);
  }

  /** A single-call create skips this check. */
  private static void checkTimeout(String protocol, JsonNode sent) {
    if (!Set.of("UDP", "SCTP").contains(protocol) && OvnAffinity.hasTimeout(sent)) {
      throw OctaviaValidation.invalid(
          "persistence_timeout and persistence_granularity is only for UDP and SCTP protocol pools.");
    }
  }

  private void check(ObjectNode fields, Resource balancer) {
    if (fields.path("session_persistence") instanceof ObjectNode persistence) {
      if (Set.of("UDP", "SCTP").contains(text(fields, "protocol"))
          && !text(persistence, "type").equals("SOURCE_IP")) {
        throw OctaviaValidation.invalid(
            "Session persistence of type "
                + text(persistence, "type")
                + " is not supported for UDP and SCTP protocol pools.");
      }

      if (balancer.isOvn()
          && affinity.isSupported()
          && !text(persistence, "type").equals("SOURCE_IP")) {
        // The provider fails while it words its refusal.
        throw new ApiError(
            500, "Provider 'ovn' reports error: 'dict' object has no attribute 'type'");
      }
      fields.set(
          "session_persistence",
          object("cookie_name", null, "persistence_timeout", null, "persistence_granularity", null)
              .setAll(persistence));
    }
    ProviderLimits.check(Kind.POOL, fields, balancer.fields);
  }
}
