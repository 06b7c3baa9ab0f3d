package occm.sim.octavia;

import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.text;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import occm.sim.model.Addresses;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import occm.sim.rest.Types;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Pool members, one at a time and in batches. */
final class Members {
  private final Store store;
  private final Worker worker;
  private final Views views;
  private final Vips vips;

  Members(Store store, Worker worker, Views views, Vips vips) {
    this.store = store;
    this.worker = worker;
    this.views = views;
    this.vips = vips;
  }

  void register(Routes routes, Lists lists) {
    routes
        .on(
            "GET",
            "lbaas/pools/*/members",
            call ->
                lists.list(Kind.MEMBER, store.target(Kind.POOL, call).children(Kind.MEMBER), call))
        .on("GET", "lbaas/pools/*/members/*", call -> lists.show(find(call), call))
        .on("POST", "lbaas/pools/*/members", this::create)
        .on("PUT", "lbaas/pools/*/members", this::batch)
        .on("PUT", "lbaas/pools/*/members/*", this::update)
        .on("DELETE", "lbaas/pools/*/members/*", this::delete);
  }

  private Resource find(Invocation call) {
    var pool = store.target(Kind.POOL, call);
    var member = store.get(Kind.MEMBER, call.segment(4), call.caller());
    if (!pool.children(Kind.MEMBER).contains(member)) {
      throw Store.notFound(Kind.MEMBER, member.id);
    }
    return member;
  }

  private Reply create(Invocation call) {
    var pool = store.target(Kind.POOL, call);
    var fields = draft(pool, store.body(Kind.MEMBER, call), call.caller());
    Worker.requireMutableContents(pool);
    var member = addAll(pool, List.of(fields)).getFirst();
    worker.submit(member, "PENDING_CREATE");
    return views.reply(201, member);
  }

  ObjectNode draft(Resource pool, JsonNode body, Caller caller) {
    var fields = Kind.MEMBER.schema().given(body, store.validation);
    fields.put("address", Addresses.canonical(text(fields, "address")));
    if (fields.hasNonNull("subnet_id")) {
      vips.subnet(text(fields, "subnet_id"), caller);
    }
    ProviderLimits.check(Kind.MEMBER, fields, pool.balancer().fields);
    if (pool.isOvn()) {
      checkOvnAddress(pool.balancer(), fields);
    } else if (Set.of("UDP", "SCTP").contains(pool.get("protocol"))
        && !pool.listeners().isEmpty()
        && !pool.hasVipOfFamily(text(fields, "address"))) {
      throw ProviderLimits.unsupported(
          pool.balancer().fields,
          "This provider doesn't support mixing IPv4 and IPv6 addresses for its VIP and members in "
              + pool.get("protocol")
              + " load balancers.");
    }
    return fields;
  }

  /** A single-call create skips these checks, since ovn does not know the load balancer yet. */
  private void checkOvnAddress(Resource balancer, JsonNode member) {
    if (!balancer.everActive) {
      return;
    }
    var address = text(member, "address");
    if (!balancer.hasVipOfFamily(address)) {
      throw ProviderLimits.unsupported(
          balancer.fields,
          "OVN provider does not support mixing IPv4/IPv6 configuration within the same Load Balancer.");
    }
    if (!member.hasNonNull("subnet_id")
        && !Addresses.contains(
            text(vips.subnet(balancer.get("vip_subnet_id"), Caller.SERVICE), "cidr"), address)) {
      throw ProviderLimits.unsupported(
          balancer.fields,
          "Subnet is required, or Loadbalancer associated with Pool must have a subnet, for a member outside the VIP subnet");
    }
  }

  List<Resource> addAll(Resource pool, List<ObjectNode> drafts) {
    store.checkQuota(Kind.MEMBER, pool.projectId(), drafts.size());
    return insert(pool, drafts);
  }

  private List<Resource> insert(Resource pool, List<ObjectNode> drafts) {
    var taken = new HashSet<>(byEndpoint(pool).keySet());
    for (var fields : drafts) {
      if (!taken.add(endpoint(fields))) {
        throw new ApiError(
            409,
            "Another member on this pool is already using ip "
                + text(fields, "address")
                + " on protocol_port "
                + number(fields, "protocol_port"));
      }
    }
    return drafts.stream().map(fields -> store.add(Kind.MEMBER, fields, pool)).toList();
  }

  /** Members are matched by address and port. One that stays keeps its ID. */
  private Reply batch(Invocation call) {
    var pool = store.target(Kind.POOL, call);
    if (!Types.listOf(Types.OBJECT).test(call.body().path("members"))) {
      throw store.validation.missing("members");
    }
    boolean additive = call.query().isTrue("additive_only");
    if (additive && store.context.settings().octaviaMinorVersion() < 11) {
      throw new ApiError(400, "Unknown argument: \"additive_only\"");
    }
    var drafts =
        items(call.body(), "members").stream()
            .map(body -> draft(pool, body, call.caller()))
            .toList();
    Worker.requireMutableContents(pool);
    var old = byEndpoint(pool);
    if (old.isEmpty() && drafts.isEmpty()) {
      return Reply.empty(202);
    }
    var byNovelty =
        drafts.stream()
            .collect(Collectors.partitioningBy(fields -> !old.containsKey(endpoint(fields))));
    var kept = byNovelty.getOrDefault(false, List.of());
    if (kept.stream().map(Members::endpoint).distinct().count() < kept.size()) {
      if (store.context.settings().octaviaMinorVersion() >= 29) {
        throw OctaviaValidation.invalid("Member must be updated only once in the same request.");
      }
      // Older releases accept the batch, and their worker dies on it.
      worker.hold(pool.balancer(), "PENDING_UPDATE");
      return Reply.empty(202);
    }
    var added = byNovelty.getOrDefault(true, List.of());
    store.checkQuota(
        Kind.MEMBER, pool.projectId(), additive ? added.size() : drafts.size() - old.size());
    var written = new ArrayList<>(insert(pool, added));
    for (var fields : kept) {
      var member = Objects.requireNonNull(old.remove(endpoint(fields)));
      store.probes.editing(member);
      // These fall back to their defaults when left out; name, subnet and tags stay.
      member
          .edit()
          .without(List.of("weight", "backup", "admin_state_up", "monitor_port", "monitor_address"))
          .setAll(fields);
      member.status = "PENDING_UPDATE";
      written.add(member);
    }
    var deleted = additive ? List.<Resource>of() : List.copyOf(old.values());
    deleted.forEach(member -> member.status = "PENDING_DELETE");
    worker.submitBatch(pool, written, deleted);
    return Reply.empty(202);
  }

  private Reply update(Invocation call) {
    var member = find(call);
    var changes = store.changes(Kind.MEMBER, call);
    Worker.requireMutableContents(member.parent());
    ProviderLimits.check(Kind.MEMBER, changes, member.balancer().fields);
    store.probes.editing(member);
    member.edit().setAll(changes);
    worker.submit(member, "PENDING_UPDATE");
    return views.reply(200, member);
  }

  private Reply delete(Invocation call) {
    var member = find(call);
    Worker.requireMutableContents(member.parent());
    worker.submit(member, "PENDING_DELETE");
    return Reply.empty(204);
  }

  private static Map<String, Resource> byEndpoint(Resource pool) {
    return pool.children(Kind.MEMBER).stream()
        .collect(Collectors.toMap(member -> endpoint(member.fields), member -> member));
  }

  private static String endpoint(JsonNode member) {
    return text(member, "address") + " " + number(member, "protocol_port");
  }
}
