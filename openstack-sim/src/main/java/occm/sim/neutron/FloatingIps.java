package occm.sim.neutron;

import static occm.sim.rest.Json.flag;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import occm.sim.model.Addresses;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import occm.sim.rest.Schema;
import occm.sim.rest.Types;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Floating IPs. Each holds its address through a port on the external network. */
final class FloatingIps {
  private static final Schema FIELDS =
      Resources.OWNED
          .required("floating_network_id", Types.ID)
          .fixed("subnet_id", Types.ID, null)
          .fixed("floating_ip_address", Types.ADDRESS, null)
          .editable("port_id", Types.ID, null)
          .editable("fixed_ip_address", Types.ADDRESS, null);

  private final Tables tables;
  private final Ports ports;
  private final Routers routers;

  FloatingIps(Tables tables, Ports ports, Routers routers) {
    this.tables = tables;
    this.ports = ports;
    this.routers = routers;
  }

  void register(Routes routes) {
    routes
        .on("POST", "floatingips", this::create)
        .on("PUT", "floatingips/*", this::update)
        .on("DELETE", "floatingips/*", this::delete);
  }

  static ObjectNode detached() {
    return object("port_id", null, "fixed_ip_address", null, "router_id", null, "status", "DOWN");
  }

  private Reply create(Invocation call) {
    var ip = tables.floatingIps.draft(FIELDS, tables.floatingIps.body(call), call.caller());
    if (ip.hasNonNull("floating_ip_address")
        && !call.caller().admin()
        && !tables.context.settings().tenantsChooseFloatingAddresses()) {
      throw NeutronValidation.forbidden(
          "(rule:create_floatingip and rule:create_floatingip:floating_ip_address)");
    }
    var networkId = text(ip, "floating_network_id");
    if (!flag(tables.networks.get(networkId, call.caller()), "router:external")) {
      throw NeutronValidation.badRequest(
          "floatingip", "Network " + networkId + " is not a valid external network");
    }
    var subnets =
        tables.subnetsOf(networkId).stream()
            .filter(subnet -> number(subnet, "ip_version") == 4)
            .toList();
    if (subnets.isEmpty()) {
      throw NeutronValidation.badRequest(
          "floatingip", "Network " + networkId + " does not contain any IPv4 subnet");
    }
    ip.setAll(attachment(ip, ip, call.caller()));
    var wish =
        object("subnet_id", ip.remove("subnet_id"), "ip_address", ip.path("floating_ip_address"))
            .removeNulls();
    var port =
        ports.createInternal(
            "",
            networkId,
            "network:floatingip",
            text(ip, "id"),
            wish.isEmpty() ? new FixedIps(tables).anyOf(subnets, networkId) : wish);
    ip.set("floating_ip_address", port.at("/fixed_ips/0/ip_address"));
    return tables.floatingIps.reply(201, tables.floatingIps.add(ip));
  }

  /** Neutron moves an attached address to another port without complaint. */
  private Reply update(Invocation call) {
    var ip = tables.floatingIps.target(call);
    var changes = tables.floatingIps.changes(FIELDS, call);
    if (changes.has("port_id") || changes.isEmpty()) {
      changes.setAll(attachment(ip, changes, call.caller()));
    }
    tables.floatingIps.update(ip, changes);
    return tables.floatingIps.reply(200, ip);
  }

  private ObjectNode attachment(JsonNode ip, JsonNode asked, Caller caller) {
    var portId = text(asked, "port_id");
    if (portId.isEmpty()) {
      return detached();
    }
    var port = tables.ports.get(portId, caller);
    var wanted = text(asked, "fixed_ip_address");
    var candidates =
        items(port, "fixed_ips").stream()
            .filter(
                fixed ->
                    Addresses.version(text(fixed, "ip_address")) == 4
                        && (wanted.isEmpty() || wanted.equals(text(fixed, "ip_address"))))
            .toList();
    if (candidates.size() != 1) {
      throw NeutronValidation.badRequest(
          "floatingip",
          candidates.isEmpty()
              ? "Cannot add floating IP to port " + portId + " that has no fixed IPv4 addresses"
              : "Port "
                  + portId
                  + " has multiple fixed IPv4 addresses.  Must provide a specific IPv4 address when assigning a floating IP");
    }
    var address = text(candidates.getFirst(), "ip_address");
    var subnetId = text(candidates.getFirst(), "subnet_id");
    var networkId = text(ip, "floating_network_id");
    var router =
        routers
            .between(tables.subnets.get(subnetId), networkId)
            .orElseThrow(
                () ->
                    new ApiError(
                        404,
                        "ExternalGatewayForFloatingIPNotFound",
                        "External network %s is not reachable from subnet %s.  Therefore, cannot associate Port %s with a Floating IP."
                            .formatted(networkId, subnetId, portId)));
    for (var other : tables.floatingIps.where("port_id", portId)) {
      if (!other.equals(ip)
          && text(other, "floating_network_id").equals(networkId)
          && text(other, "fixed_ip_address").equals(address)) {
        throw new ApiError(
            409,
            "FloatingIPPortAlreadyAssociated",
            "Cannot associate floating IP %s (%s) with port %s using fixed IP %s, as that fixed IP already has a floating IP on external network %s."
                .formatted(
                    text(ip, "floating_ip_address"), text(ip, "id"), portId, address, networkId));
      }
    }
    return object(
        "port_id",
        portId,
        "fixed_ip_address",
        address,
        "router_id",
        text(router, "id"),
        "status",
        "ACTIVE");
  }

  private Reply delete(Invocation call) {
    var ip = tables.floatingIps.target(call);
    tables.ports.where("device_id", text(ip, "id")).forEach(ports::remove);
    tables.floatingIps.remove(ip);
    return Reply.empty(204);
  }
}
