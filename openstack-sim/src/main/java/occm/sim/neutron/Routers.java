package occm.sim.neutron;

import static occm.sim.rest.Json.flag;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import occm.sim.model.Addresses;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Json;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import occm.sim.rest.Schema;
import occm.sim.rest.Types;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Routers, with their gateways, interfaces and extra routes. */
final class Routers {
  static final String INTERFACE = "network:router_interface";
  private static final String GATEWAY = "network:router_gateway";
  private static final Schema FIELDS =
      Resources.NAMED
          .editable("admin_state_up", Types.BOOLEAN, true)
          .editable("external_gateway_info", Types.OBJECT, null)
          .editable(
              "routes",
              Types.listOf(
                  route ->
                      route.size() == 2
                          && Types.RANGE.test(route.path("destination"))
                          && Types.ADDRESS.test(route.path("nexthop"))),
              List.of());

  private final Tables tables;
  private final Ports ports;

  Routers(Tables tables, Ports ports) {
    this.tables = tables;
    this.ports = ports;
  }

  void register(Routes routes) {
    routes
        .on("POST", "routers", this::create)
        .on("PUT", "routers/*", this::update)
        .on("DELETE", "routers/*", this::delete)
        .on("PUT", "routers/*/add_router_interface", this::addInterface)
        .on("PUT", "routers/*/remove_router_interface", this::removeInterface)
        .on("PUT", "routers/*/add_extraroutes", call -> editRoutes(call, Set::addAll))
        .on("PUT", "routers/*/remove_extraroutes", call -> editRoutes(call, Set::removeAll));
  }

  private Reply create(Invocation call) {
    var router =
        tables
            .routers
            .draft(FIELDS, tables.routers.body(call), call.caller())
            .put("status", "ACTIVE");
    router.set(
        "external_gateway_info",
        gateway(router, router.remove("external_gateway_info"), call.caller()));
    return tables.routers.reply(201, tables.routers.add(router));
  }

  private Reply update(Invocation call) {
    var router = tables.routers.target(call);
    var changes = tables.routers.changes(FIELDS, call);
    if (changes.has("routes")) {
      changes.set("routes", new ExtraRoutes(tables).checked(router, ExtraRoutes.routesIn(changes)));
    }
    if (changes.has("external_gateway_info")) {
      changes.set(
          "external_gateway_info",
          gateway(router, changes.path("external_gateway_info"), call.caller()));
    }
    tables.routers.update(router, changes);
    return tables.routers.reply(200, router);
  }

  private JsonNode gateway(ObjectNode router, JsonNode asked, Caller caller) {
    var networkId = text(asked, "network_id");
    var id = text(router, "id");
    if (!networkId.isEmpty()
        && networkId.equals(text(router.path("external_gateway_info"), "network_id"))) {
      return router.path("external_gateway_info");
    }
    if (!networkId.isEmpty() && !flag(tables.networks.get(networkId, caller), "router:external")) {
      throw NeutronValidation.badRequest(
          "router", "Network " + networkId + " is not an external network");
    }
    if (!tables.floatingIps.where("router_id", id).isEmpty()) {
      throw new ApiError(
          409,
          "RouterExternalGatewayInUseByFloatingIp",
          "Gateway cannot be updated for router "
              + id
              + ", since a gateway to external network is required by one or more floating IPs.");
    }
    portsOf(router, GATEWAY).forEach(ports::remove);
    if (networkId.isEmpty()) {
      return Json.of(null);
    }
    var port = ports.createInternal("", networkId, GATEWAY, id, object());
    return object(
        "network_id",
        networkId,
        "enable_snat",
        true,
        "external_fixed_ips",
        port.path("fixed_ips").deepCopy());
  }

  private Reply editRoutes(Invocation call, BiConsumer<Set<ObjectNode>, Set<ObjectNode>> edit) {
    tables.validation.require("extraroute-atomic");
    var router = tables.routers.target(call);
    var routes = new LinkedHashSet<>(items(router, "routes"));
    edit.accept(routes, ExtraRoutes.routesIn(tables.routers.changes(FIELDS, call)));
    tables.routers.update(
        router, object("routes", new ExtraRoutes(tables).checked(router, routes)));
    return tables.routers.reply(200, router);
  }

  private Reply addInterface(Invocation call) {
    var router = tables.routers.target(call);
    var subnet = tables.subnets.get(text(call.body(), "subnet_id"), call.caller());
    if (interfaceOn(router, subnet).isPresent()) {
      throw NeutronValidation.badRequest(
          "router", "Router already has a port on subnet " + text(subnet, "id"));
    }
    var port =
        ports.createInternal(
            text(router, "project_id"),
            text(subnet, "network_id"),
            INTERFACE,
            text(router, "id"),
            object("subnet_id", text(subnet, "id"), "ip_address", text(subnet, "gateway_ip")));
    return interfaceChanged(router, subnet, port.put("status", "ACTIVE"));
  }

  private Reply removeInterface(Invocation call) {
    var router = tables.routers.target(call);
    var subnet = tables.subnets.get(text(call.body(), "subnet_id"), call.caller());
    var port =
        interfaceOn(router, subnet)
            .orElseThrow(
                () ->
                    new ApiError(
                        404,
                        "RouterInterfaceNotFoundForSubnet",
                        "Router "
                            + text(router, "id")
                            + " has no interface on subnet "
                            + text(subnet, "id")));
    var refusal =
        "Router interface for subnet "
            + text(subnet, "id")
            + " on router "
            + text(router, "id")
            + " cannot be deleted, as it is required by one or more ";
    if (items(router, "routes").stream()
        .anyMatch(route -> Addresses.contains(text(subnet, "cidr"), text(route, "nexthop")))) {
      throw new ApiError(409, "RouterInterfaceInUseByRoute", refusal + "routes.");
    }
    if (tables.floatingIps.where("router_id", text(router, "id")).stream()
        .anyMatch(ip -> Addresses.contains(text(subnet, "cidr"), text(ip, "fixed_ip_address")))) {
      throw new ApiError(409, "RouterInterfaceInUseByFloatingIP", refusal + "floating IPs.");
    }
    ports.remove(port);
    return interfaceChanged(router, subnet, port);
  }

  private Reply interfaceChanged(ObjectNode router, JsonNode subnet, JsonNode port) {
    tables.routers.touch(router);
    return new Reply(
        200,
        object(
            "id",
            text(router, "id"),
            "subnet_id",
            text(subnet, "id"),
            "port_id",
            text(port, "id"),
            "network_id",
            text(subnet, "network_id")));
  }

  private Reply delete(Invocation call) {
    var router = tables.routers.target(call);
    if (!portsOf(router, INTERFACE).isEmpty()) {
      throw new ApiError(409, "RouterInUse", "Router " + text(router, "id") + " still has ports");
    }
    portsOf(router, GATEWAY).forEach(ports::remove);
    tables.routers.remove(router);
    return Reply.empty(204);
  }

  /** The router that joins a subnet to an external network. */
  Optional<ObjectNode> between(JsonNode subnet, String externalNetworkId) {
    return tables.routers.all().stream()
        .filter(
            router ->
                text(router.path("external_gateway_info"), "network_id").equals(externalNetworkId)
                    && interfaceOn(router, subnet).isPresent())
        .findFirst();
  }

  private Optional<ObjectNode> interfaceOn(JsonNode router, JsonNode subnet) {
    return portsOf(router, INTERFACE).stream()
        .filter(port -> Ports.subnetIds(port).contains(text(subnet, "id")))
        .findFirst();
  }

  private List<ObjectNode> portsOf(JsonNode router, String owner) {
    return tables.ports.where("device_id", text(router, "id")).stream()
        .filter(port -> text(port, "device_owner").equals(owner))
        .toList();
  }
}
