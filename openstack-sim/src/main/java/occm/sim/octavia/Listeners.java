package occm.sim.octavia;

import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.strings;
import static occm.sim.rest.Json.text;

import java.util.Set;
import occm.sim.model.Addresses;
import occm.sim.rest.ApiError;
import occm.sim.rest.Invocation;
import occm.sim.rest.Json;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Listeners. */
final class Listeners {
  private static final Set<String> HEADERS =
      Set.of("X-Forwarded-For", "X-Forwarded-Port", "X-Forwarded-Proto");

  private final Store store;
  private final Worker worker;
  private final Views views;
  private final ListenerCertificates certificates;

  Listeners(Store store, Worker worker, Views views, ListenerCertificates certificates) {
    this.store = store;
    this.worker = worker;
    this.views = views;
    this.certificates = certificates;
  }

  void register(Routes routes) {
    routes
        .on("POST", "lbaas/listeners", this::create)
        .on("PUT", "lbaas/listeners/*", this::update)
        .on("DELETE", "lbaas/listeners/*", this::delete);
  }

  private Reply create(Invocation call) {
    var fields = store.draft(Kind.LISTENER, store.body(Kind.LISTENER, call));
    if (!fields.hasNonNull("loadbalancer_id")) {
      throw store.validation.missing("loadbalancer_id");
    }
    var balancer = store.get(Kind.BALANCER, text(fields, "loadbalancer_id"), call.caller());
    Worker.requireMutable(balancer);
    // Only a load balancer's single-call create builds a nested pool.
    var listener = add(balancer, fields.without("default_pool"));
    worker.submit(listener, "PENDING_CREATE");
    return views.reply(201, listener);
  }

  Resource add(Resource balancer, ObjectNode fields) {

    store.checkQuota(Kind.LISTENER, balancer.projectId(), 1);
    check(fields, fields, balancer);
    // An update may take the last certificate away.
    if (text(fields, "protocol").equals("TERMINATED_HTTPS")
        && ListenerCertificates.references(fields).isEmpty()) {
      throw OctaviaValidation.invalid(
          "An SNI or default certificate container reference must be provided for TERMINATED_HTTPS protocol listeners.");
    }
    for (var other : balancer.children(Kind.LISTENER)) {
      if (number(other.fields, "protocol_port") == number(fields, "protocol_port")
          && transport(other.fields).equals(transport(fields))) {
        throw new ApiError(
            409,
            "Another Listener on this Load Balancer is already using protocol "
                + other.get("protocol")
                + " and protocol_port "
                + number(fields, "protocol_port"));
      }
    }
    return store.add(Kind.LISTENER, fields, balancer);
  }

  static String transport(JsonNode listener) {
    var protocol = text(listener, "protocol");
    return protocol.equals("UDP") || protocol.equals("SCTP") ? protocol : "TCP";
  }

  private Reply update(Invocation call) {
    var listener = store.target(Kind.LISTENER, call);
    var changes = store.changes(Kind.LISTENER, call);
    var changed = listener.fields.deepCopy().setAll(changes);
    check(changed, changes, listener.balancer());
    Worker.requireMutable(listener);
    listener.edit().setAll(changed);
    worker.submit(listener, "PENDING_UPDATE");
    return views.reply(200, listener);
  }

  private Reply delete(Invocation call) {
    var listener = store.target(Kind.LISTENER, call);
    Worker.requireMutable(listener);
    worker.submit(listener, "PENDING_DELETE");
    return Reply.empty(204);
  }

  /** Checks a listener's new fields, of which the request gave {@code sent}. */
  private void check(ObjectNode fields, JsonNode sent, Resource balancer) {
    var protocol = text(fields, "protocol");
    if (!fields.path("insert_headers").isEmpty()
        && !Set.of("HTTP", "TERMINATED_HTTPS").contains(protocol)) {
      throw OctaviaValidation.notAnOption(
          "insert-headers", "a " + protocol + " protocol listener.");
    }
    if (!HEADERS.containsAll(fields.path("insert_headers").propertyNames())) {
      throw OctaviaValidation.notAnOption(
          fields.path("insert_headers").propertyNames().toString(), "insert_headers");
    }
    checkCertificateFits(fields);
    ListenerTls.complete(fields);
    certificates.check(sent, balancer);
    if (!sent.path("allowed_cidrs").isEmpty() && !balancer.fields.path("vip_sg_ids").isEmpty()) {
      throw OctaviaValidation.invalid(
          "Allowed CIDRs are not allowed when using custom VIP Security Groups.");
    }
    normaliseRanges(fields, balancer);
    var poolId = text(fields, "default_pool_id");
    if (!poolId.isEmpty()) {
      var pool =
          balancer.children(Kind.POOL).stream()
              .filter(each -> each.id.equals(poolId))
              .findFirst()
              .orElseThrow(() -> Store.notFound(Kind.POOL, poolId));
      Pools.checkFit(protocol, pool.get("protocol"));
    }
    ProviderLimits.check(Kind.LISTENER, fields, balancer.fields);
  }

  private static void checkCertificateFits(JsonNode fields) {
    var protocol = text(fields, "protocol");
    if (!protocol.equals("TERMINATED_HTTPS")
        && !ListenerCertificates.references(fields).isEmpty()) {
      throw OctaviaValidation.invalid(
          "Certificate container references are not allowed on "
              + protocol
              + " protocol listeners.");
    }
  }

  private static void normaliseRanges(ObjectNode fields, Resource balancer) {
    var ranges =
        strings(fields, "allowed_cidrs").stream()
            .map(Addresses::network)
            .distinct()
            .sorted()
            .toList();
    for (var range : ranges) {
      if (!balancer.hasVipOfFamily(range)) {
        throw OctaviaValidation.invalid(
            "CIDR "
                + range
                + " IP version incompatible with all VIPs ['"
                + String.join("', '", balancer.vipAddresses())
                + "'] IP version.");
      }
    }
    fields.set("allowed_cidrs", Json.of(ranges.isEmpty() ? null : ranges));
  }
}
