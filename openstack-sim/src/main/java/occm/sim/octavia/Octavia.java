package occm.sim.octavia;

import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.strings;
import static occm.sim.rest.Json.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.sim.barbican.Barbican;
import occm.sim.model.CloudContext;
import occm.sim.model.Settings;
import occm.sim.neutron.Neutron;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The load-balancer API. */
public final class Octavia {
  private final Store store;
  private final Worker worker;
  private final Views views;
  private final Neutron neutron;
  private final OctaviaControl control;
  private final Routes routes = new Routes();

  public Octavia(CloudContext context, Neutron neutron, Barbican barbican) {
    this.neutron = neutron;
    store = new Store(context);
    views = new Views(store.validation);
    var vips = new Vips(neutron);
    worker = new Worker(store, vips);
    var lists = new Lists(store, views);
    var members = new Members(store, worker, views, vips);
    var monitors = new Monitors(store, worker, views);
    var pools = new Pools(store, worker, views, members, monitors);
    var listeners = new Listeners(store, worker, views, barbican);
    var balancers = new LoadBalancers(store, worker, views, vips, listeners, pools);
    control = new OctaviaControl(store, worker, balancers);
    balancers.register(routes);
    listeners.register(routes);
    pools.register(routes);
    members.register(routes, lists);
    monitors.register(routes);
    for (var kind : List.of(Kind.BALANCER, Kind.LISTENER, Kind.POOL, Kind.MONITOR)) {
      var path = "lbaas/" + kind.plural();
      routes
          .on("GET", path, call -> lists.list(kind, store.all(kind), call))
          .on("GET", path + "/*", call -> lists.show(store.target(kind, call), call));
      if (kind != Kind.BALANCER) {
        routes.on("DELETE", path + "/*", call -> delete(store.target(kind, call)));
      }
    }
    routes
        .on(
            "GET",
            "lbaas/providers",
            _ ->
                Reply.ok(
                    "providers",
                    context.settings().providers().stream()
                        .map(name -> object("name", name, "description", name))
                        .toList()))
        .on("GET", "lbaas/quotas/*", this::quotas);
  }

  public static Reply versions(String url, Settings settings) {
    int newest = settings.octaviaMinorVersion();
    return Reply.ok(
        "versions",
        IntStream.rangeClosed(0, newest)
            .mapToObj(
                minor ->
                    object(
                        "id",
                        "v2." + minor,
                        "status",
                        minor == newest ? "CURRENT" : "SUPPORTED",
                        "links",
                        List.of(object("rel", "self", "href", url + "/v2"))))
            .toList());
  }

  public Reply serve(Invocation call) {
    // Octavia looks for a member's pool while it routes, where errors have another shape.
    if (call.path().startsWith("lbaas/pools/")
        && call.path().contains("/members")
        && !store.has(Kind.POOL, call.segment(2))) {
      return new Reply(
          404,
          object(
              "code",
              404,
              "title",
              "Bad Request",
              "description",
              Store.notFound(Kind.POOL, call.segment(2)).getMessage()));
    }
    return routes.serve(call);
  }

  public OctaviaControl control() {
    return control;
  }

  public void restore(JsonNode snapshot) {
    List.copyOf(store.all(Kind.BALANCER)).forEach(store::remove);
    items(snapshot, "loadbalancers").forEach(tree -> store.restore(Kind.BALANCER, tree, null));
  }

  public ObjectNode snapshot() {
    return object("loadbalancers", store.all(Kind.BALANCER).stream().map(views::tree).toList());
  }

  /** One entry for the VIP, and one for each floating IP, of every serving TCP listener. */
  public List<Forwarding> forwardings() {
    var forwardings = new ArrayList<Forwarding>();
    for (var listener : store.all(Kind.LISTENER)) {
      var balancer = listener.balancer();
      if (!isServing(listener)
          || !isServing(balancer)
          || !Listeners.transport(listener.fields).equals("TCP")) {
        continue;
      }
      var members =
          listener.defaultPool().filter(Octavia::isServing).stream()
              .flatMap(pool -> pool.children(Kind.MEMBER).stream())
              .filter(member -> isServing(member) && member.fields.path("weight").intValue(1) > 0)
              .map(
                  member ->
                      new Forwarding.Target(
                          member.get("address"), number(member.fields, "protocol_port")))
              .toList();
      var floating =
          neutron.floatingIps().stream()
              .filter(ip -> text(ip, "port_id").equals(balancer.get("vip_port_id")))
              .map(ip -> text(ip, "floating_ip_address"));
      Stream.concat(Stream.of(balancer.get("vip_address")), floating)
          .forEach(
              address ->
                  forwardings.add(
                      new Forwarding(
                          new Forwarding.Target(address, number(listener.fields, "protocol_port")),
                          strings(listener.fields, "allowed_cidrs"),
                          members)));
    }
    return forwardings;
  }

  private static boolean isServing(Resource resource) {
    return resource.everActive && resource.isUp();
  }

  private Reply delete(Resource child) {
    Worker.requireMutable(child);
    worker.submit(child, "PENDING_DELETE");
    return Reply.empty(204);
  }

  private Reply quotas(Invocation call) {
    if (!call.caller().mayTouch(object("project_id", call.segment(2)))) {
      throw OctaviaValidation.forbidden();
    }
    var quotas = object();
    Stream.of(Kind.values())
        .forEach(kind -> quotas.put(kind.quota.key(), store.context.settings().quota(kind.quota)));
    return Reply.ok("quota", quotas);
  }
}
