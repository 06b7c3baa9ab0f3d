package occm.sim.nova;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.strings;
import static occm.sim.rest.Json.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import occm.sim.model.CloudContext;
import occm.sim.model.Settings;
import occm.sim.neutron.Neutron;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The compute API. Servers boot, stop and go at once. */
public final class Nova {

  private static final int HOSTS = 3;

  private final CloudContext context;
  private final Neutron neutron;
  private final Flavors flavors;
  private final Interfaces interfaces;
  private final Routes routes = new Routes();
  // Deleted servers stay, since Nova still accepts them as page markers.
  private final LinkedHashMap<String, ObjectNode> servers = new LinkedHashMap<>();

  public Nova(CloudContext context, Neutron neutron) {
    this.context = context;
    this.neutron = neutron;
    flavors = new Flavors(context);
    interfaces = new Interfaces(neutron);
    flavors.register(routes);
    routes
        .on("GET", "servers", call -> list(call, server -> server.deepCopy().retain("id", "name")))
        .on("GET", "servers/detail", call -> list(call, view(call)::of))
        .on("GET", "servers/*", call -> Reply.ok("server", view(call).of(find(call))))
        .on("POST", "servers", this::create)
        .on("PUT", "servers/*", this::update)
        .on("DELETE", "servers/*", this::delete)
        .on("POST", "servers/*/action", this::act)
        .on("POST", "servers/*/metadata", this::mergeMetadata)
        .on("POST", "servers/*/os-interface", this::attach)
        .on("DELETE", "servers/*/os-interface/*", this::detach);
  }

  public static Reply versions(String root, boolean versioned, Settings settings) {
    var version =
        object(
            "id",
            "v2.1",
            "status",
            "CURRENT",
            "version",
            "2." + settings.novaMinorVersion(),
            "min_version",
            "2.1",
            "updated",
            "2013-07-23T11:33:21Z",
            "links",
            List.of(object("rel", "self", "href", root + "/")));
    return versioned ? Reply.ok("version", version) : Reply.ok("versions", List.of(version));
  }

  public Reply serve(Invocation call) {
    var version = Microversion.of(call, context.settings());
    var reply = routes.serve(call);
    return new Reply(reply.status(), reply.body(), version.headers());
  }

  public void restore(JsonNode snapshot) {
    servers.clear();
    items(snapshot, "servers").forEach(server -> servers.put(text(server, "id"), server));
  }

  public ObjectNode snapshot() {
    return object("servers", servers.values().stream().filter(Nova::exists).toList());
  }

  /** Puts a server in a status that no tenant's call leads to, such as ERROR. */
  public ObjectNode setStatus(String id, String status) {
    return find(id, Caller.SERVICE).put("status", status);
  }

  /** Moves a server to another host in this zone, as an operator's migration does. */
  public ObjectNode migrate(String id, String zone) {
    var server = find(id, Caller.SERVICE);
    change(
        server,
        object("hostId", hostId(text(server, "hostId")), "OS-EXT-AZ:availability_zone", zone));
    return server;
  }

  /** Gives a server another flavor, as a resize does once it is confirmed. */
  public ObjectNode resize(String id, String flavorId) {
    var server = find(id, Caller.SERVICE);
    change(server, object("flavor", flavors.get(flavorId, 400)));
    return server;
  }

  /** The ports that a server was given, in order. */
  public List<ObjectNode> portsOf(String id) {
    return strings(find(id, Caller.SERVICE), "attached").stream()
        .map(port -> neutron.port(port, Caller.SERVICE))
        .toList();
  }

  static void requireAdmin(Invocation call, String rule) {
    if (!call.caller().admin()) {
      throw new ApiError(403, "Policy doesn't allow os_compute_api:" + rule + " to be performed.");
    }
  }

  private ServerView view(Invocation call) {
    return new ServerView(neutron, call, Microversion.of(call, context.settings()));
  }

  static boolean exists(JsonNode server) {
    return !text(server, "status").equals("DELETED");
  }

  /** A soft-deleted server can be read by its ID until Nova reclaims it, but no list shows it. */
  static boolean isListed(JsonNode server) {
    return exists(server) && !text(server, "status").equals("SOFT_DELETED");
  }

  private ObjectNode find(Invocation call) {
    return find(call.segment(1), call.caller());
  }

  private ObjectNode find(String id, Caller caller) {
    var server = servers.get(id);
    if (server == null || !exists(server) || !caller.mayTouch(server)) {
      throw new ApiError(404, "Instance " + id + " could not be found.");
    }
    return server;
  }

  private Reply list(Invocation call, UnaryOperator<ObjectNode> view) {
    return new ServerLists(context.settings()).list(servers.reversed().values(), call, view);
  }

  private Reply create(Invocation call) {
    var asked = call.body().path("server");
    if (text(asked, "name").isEmpty()) {
      throw new ApiError(
          400, "Invalid input for field/attribute server. 'name' is a required property");
    }
    var project = call.caller().projectId();

    var server =
        object(
            "id",
            context.newId(),
            "name",
            text(asked, "name"),
            "status",
            "ACTIVE",
            "project_id",
            project,
            "user_id",
            call.caller().userId(),
            "hostId",
            hostId(project + servers.size() % HOSTS),
            "flavor",
            flavors.get(text(asked, "flavorRef"), 400),
            "image",
            object("id", text(asked, "imageRef")),
            "OS-EXT-AZ:availability_zone",
            asked.path("availability_zone").stringValue("nova"),
            "metadata",
            asked.has("metadata") ? asked.path("metadata").deepCopy() : object(),
            "accessIPv4",
            text(asked, "accessIPv4"),
            "accessIPv6",
            text(asked, "accessIPv6"),
            "created",
            context.timestamp(),
            "updated",
            context.timestamp());
    try {
      asked
          .path("networks")
          .forEach(
              nic ->
                  interfaces.attach(
                      server,
                      text(nic, "port"),
                      text(nic, "uuid"),
                      text(nic, "fixed_ip"),
                      call.caller()));
    } catch (ApiError refusal) {
      interfaces.detachAll(server);
      throw new ApiError(400, String.valueOf(refusal.getMessage()));
    }
    servers.put(text(server, "id"), server);
    return new Reply(202, object("server", object("id", text(server, "id"))));
  }

  private static String hostId(String host) {
    var digits = UUID.nameUUIDFromBytes(host.getBytes(UTF_8)).toString().replace("-", "");
    return digits + digits.substring(8);
  }

  private Reply update(Invocation call) {
    var server = find(call);
    change(
        server,
        call.body()
            .path("server")
            .deepCopy()
            .asObject()
            .retain("name", "accessIPv4", "accessIPv6"));
    return Reply.ok("server", view(call).of(server));
  }

  private Reply mergeMetadata(Invocation call) {
    return Reply.ok(
        "metadata",
        find(call)
            .withObjectProperty("metadata")
            .setAll(call.body().path("metadata").deepCopy().asObject()));
  }

  private Reply act(Invocation call) {
    var server = find(call);
    if (call.body().has("restore")) {
      return restore(server);
    }
    boolean stop = call.body().has("os-stop");
    if (!stop && !call.body().has("os-start")) {
      throw new ApiError(
          400, "There is no such action: " + String.join(",", call.body().propertyNames()));
    }
    if (stop == text(server, "status").equals("SHUTOFF")) {
      throw new ApiError(
          409,
          "Cannot '%s' instance %s while it is in vm_state %s"
              .formatted(stop ? "stop" : "start", text(server, "id"), stop ? "stopped" : "active"));
    }
    change(server, object("status", stop ? "SHUTOFF" : "ACTIVE"));
    neutron
        .portsOf(text(server, "id"))
        .forEach(port -> neutron.updatePort(port, object("status", stop ? "DOWN" : "ACTIVE")));
    return Reply.empty(202);
  }

  private Reply restore(ObjectNode server) {
    if (isListed(server)) {
      throw new ApiError(
          409,
          "Cannot 'restore' instance %s while it is in vm_state %s"
              .formatted(text(server, "id"), ServerView.vmState(server)));
    }
    change(server, object("status", "ACTIVE"));
    return Reply.empty(202);
  }

  private Reply attach(Invocation call) {
    var server = find(call);
    var nic = call.body().path("interfaceAttachment");
    interfaces.attach(
        server,
        text(nic, "port_id"),
        text(nic, "net_id"),
        text(nic.path("fixed_ips").path(0), "ip_address"),
        call.caller());
    return Reply.ok(
        "interfaceAttachment", object("port_id", strings(server, "attached").getLast()));
  }

  private Reply detach(Invocation call) {
    interfaces.detach(
        neutron.portsOf(text(find(call), "id")).stream()
            .filter(port -> text(port, "id").equals(call.segment(3)))
            .findFirst()
            .orElseThrow(() -> new ApiError(404, "Port " + call.segment(3) + " is not attached")));
    return Reply.empty(202);
  }

  private Reply delete(Invocation call) {
    var server = find(call);
    interfaces.detachAll(server);
    change(server, object("status", "DELETED"));
    return Reply.empty(204);
  }

  private void change(ObjectNode server, ObjectNode changes) {
    server.setAll(changes).put("updated", context.timestamp());
  }
}
