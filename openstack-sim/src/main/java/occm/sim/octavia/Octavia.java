package occm.sim.octavia;

import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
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

  private final Views views;
  private final Neutron neutron;
  private final OctaviaControl control;
  private final Routes routes = new Routes();

  public Octavia(CloudContext context, Neutron neutron, Barbican barbican) {
    this.neutron = neutron;
    store = new Store(context);
    views = new Views(store.validation);
    var vips = new Vips(neutron, context.settings());
    var certificates = new ListenerCertificates(context.settings(), barbican);
    var offerings = new Offerings(context);
    var affinity = new OvnAffinity(context.settings());
    var worker = new Worker(store, vips, certificates);
    var lists = new Lists(store, views);
    var members = new Members(store, worker, views, vips);
    var monitors = new Monitors(store, worker, views);
    var pools = new Pools(store, worker, views, members, monitors, affinity, certificates);
    var listeners = new Listeners(store, worker, views, certificates);
    var balancers = new LoadBalancers(store, worker, views, vips, offerings, listeners, pools);
    control = new OctaviaControl(store, worker, offerings, affinity);
    offerings.register(routes);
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
    }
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

  /** The answer of the middleware that limits a request's size, which has another shape. */
  public static Reply tooLarge(int limit) {
    return new Reply(
        413,
        object(
            "code",
            "413 Request Entity Too Large",
            "title",
            "Request Entity Too Large",
            "message",
            "Request is too large. Larger than max_request_body_size (" + limit + ")."));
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
    return Forwardings.of(store, neutron);
  }

  /** See {@link Connections#arrivals}. */
  public List<Boolean> arrivals(
      String source,
      String transport,
      String address,
      int port,
      BiPredicate<String, Integer> answers) {
    return new Connections(store, neutron, answers).arrivals(source, transport, address, port);
  }
}
