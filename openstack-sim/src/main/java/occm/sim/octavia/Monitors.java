package occm.sim.octavia;

import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.Set;
import occm.sim.rest.ApiError;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import tools.jackson.databind.node.ObjectNode;

/** Health monitors. */
final class Monitors {
  private static final int LEAST_UDP_DELAY = 3;

  private final Store store;
  private final Worker worker;
  private final Views views;

  Monitors(Store store, Worker worker, Views views) {
    this.store = store;
    this.worker = worker;
    this.views = views;
  }

  void register(Routes routes) {
    routes
        .on("POST", "lbaas/healthmonitors", this::create)
        .on("PUT", "lbaas/healthmonitors/*", this::update)
        .on("DELETE", "lbaas/healthmonitors/*", this::delete);
  }

  private Reply create(Invocation call) {
    var fields = store.draft(Kind.MONITOR, store.body(Kind.MONITOR, call));
    if (!fields.hasNonNull("pool_id")) {
      throw store.validation.missing("pool_id");
    }
    var pool = store.get(Kind.POOL, text(fields, "pool_id"), call.caller());
    Worker.requireMutableContents(pool);
    var monitor = add(pool, fields);
    worker.submit(monitor, "PENDING_CREATE");
    return views.reply(201, monitor);
  }

  Resource add(Resource pool, ObjectNode fields) {
    checkType(text(fields, "type"), pool.get("protocol"));
    checkOptions(fields);
    store.checkQuota(Kind.MONITOR, pool.projectId(), 1);
    if (pool.monitor().isPresent()) {
      throw new ApiError(409, "This pool already has a health monitor");
    }
    ProviderLimits.check(Kind.MONITOR, fields, pool.balancer().fields);
    return store.add(Kind.MONITOR, fields, pool);
  }

  private Reply update(Invocation call) {
    var monitor = store.target(Kind.MONITOR, call);
    var changed = monitor.fields.deepCopy().setAll(store.changes(Kind.MONITOR, call));
    checkOptions(changed);
    Worker.requireMutableContents(monitor.parent());
    monitor.edit().setAll(changed);
    worker.submit(monitor, "PENDING_UPDATE");
    return views.reply(200, monitor);
  }

  private Reply delete(Invocation call) {
    var monitor = store.target(Kind.MONITOR, call);
    Worker.requireMutableContents(monitor.parent());
    worker.submit(monitor, "PENDING_DELETE");
    return Reply.empty(204);
  }

  private void checkType(String type, String protocol) {
    boolean ownKind = type.equals("UDP-CONNECT") || type.equals("SCTP");
    if (!protocol.equals("UDP") && !protocol.equals("SCTP")) {
      if (ownKind) {
        throw OctaviaValidation.invalid(
            "The " + type + " type is only supported for pools of type UDP and SCTP.");
      }
    } else if (!ownKind
        && !(Set.of("TCP", "HTTP").contains(type)
            && store.context.settings().octaviaMinorVersion() >= 16)) {
      throw OctaviaValidation.invalid(
          "The associated pool protocol is "
              + protocol
              + ", so only a UDP-CONNECT/SCTP/TCP/HTTP health monitor is supported.");
    }
  }

  private static void checkOptions(ObjectNode fields) {
    if (text(fields, "type").equals("UDP-CONNECT") && number(fields, "delay") < LEAST_UDP_DELAY) {
      throw OctaviaValidation.invalid(
          "The request delay value "
              + number(fields, "delay")
              + " should be larger than "
              + LEAST_UDP_DELAY
              + " for UDP-CONNECT health monitor type.");
    }
    boolean http = text(fields, "type").startsWith("HTTP");
    for (var option :
        object("http_method", "GET", "url_path", "/", "expected_codes", "200").properties()) {
      if (http && !fields.hasNonNull(option.getKey())) {
        fields.set(option.getKey(), option.getValue());
      } else if (!http && fields.hasNonNull(option.getKey())) {
        throw OctaviaValidation.notAnOption(
            option.getKey(), "health monitors of type " + text(fields, "type"));
      }
    }
  }
}
