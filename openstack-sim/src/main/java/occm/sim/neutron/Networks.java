package occm.sim.neutron;

import static occm.sim.rest.Json.flag;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.removeIf;
import static occm.sim.rest.Json.text;

import java.util.List;
import java.util.function.Predicate;
import occm.sim.model.Addresses;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import occm.sim.rest.Schema;
import occm.sim.rest.Types;
import tools.jackson.databind.JsonNode;

/** Networks and their subnets. */
final class Networks {
  private static final Schema NETWORK_FIELDS =
      Resources.NAMED
          .editable("admin_state_up", Types.BOOLEAN, true)
          .editable("shared", Types.BOOLEAN, false)
          .editable("router:external", Types.BOOLEAN, false)
          .editable("port_security_enabled", Types.BOOLEAN, true);
  private static final Predicate<JsonNode> IPV6_MODE =
      Types.oneOf("slaac", "dhcpv6-stateful", "dhcpv6-stateless");
  private static final Schema SUBNET_FIELDS =
      Resources.NAMED
          .required("network_id", Types.ID)
          .required("cidr", Types.RANGE)
          .required("ip_version", Types.between(4, 6))
          .editable("enable_dhcp", Types.BOOLEAN, true)
          .fixed("ipv6_address_mode", IPV6_MODE, null)
          .fixed("ipv6_ra_mode", IPV6_MODE, null)
          .editable("dns_nameservers", Types.listOf(Types.ADDRESS), List.of());

  private final Tables tables;

  Networks(Tables tables) {
    this.tables = tables;
  }

  void register(Routes routes) {
    routes
        .on("POST", "networks", this::create)
        .on("PUT", "networks/*", call -> update(tables.networks, NETWORK_FIELDS, call))
        .on("DELETE", "networks/*", this::delete)
        .on("POST", "subnets", this::createSubnet)
        .on("PUT", "subnets/*", call -> update(tables.subnets, SUBNET_FIELDS, call))
        .on("DELETE", "subnets/*", this::deleteSubnet);
  }

  private Reply create(Invocation call) {
    var network = tables.networks.draft(NETWORK_FIELDS, tables.networks.body(call), call.caller());
    requireAdminToPublish(network, call.caller());
    network.setAll(object("status", "ACTIVE", "subnets", List.of(), "mtu", 1450));
    return tables.networks.reply(201, tables.networks.add(network));
  }

  private static Reply update(Resources kind, Schema schema, Invocation call) {
    var row = kind.target(call);
    var changes = kind.changes(schema, call);
    requireAdminToPublish(changes, call.caller());
    kind.update(row, changes);
    return kind.reply(200, row);
  }

  private static void requireAdminToPublish(JsonNode fields, Caller caller) {
    for (var field : List.of("shared", "router:external")) {
      if (flag(fields, field) && !caller.admin()) {
        throw NeutronValidation.forbidden(
            "(rule:create_network and rule:create_network:" + field + ")");
      }
    }
  }

  private Reply delete(Invocation call) {
    var network = tables.networks.target(call);
    var id = text(network, "id");
    if (!tables.ports.where("network_id", id).isEmpty()) {
      throw new ApiError(
          409,
          "NetworkInUse",
          "Unable to complete operation on network "
              + id
              + ". There are one or more ports still in use on the network.");
    }
    tables.subnetsOf(id).forEach(tables.subnets::remove);
    tables.networks.remove(network);
    return Reply.empty(204);
  }

  private Reply createSubnet(Invocation call) {
    var subnet = tables.subnets.draft(SUBNET_FIELDS, tables.subnets.body(call), call.caller());
    var network = tables.networks.get(text(subnet, "network_id"), call.caller());
    if (!call.caller().mayTouch(network)) {
      throw NeutronValidation.forbidden("rule:create_subnet");
    }
    var cidr = Addresses.network(text(subnet, "cidr"));
    if (Addresses.version(cidr) != number(subnet, "ip_version")) {
      throw NeutronValidation.invalidInput(
          "cidr '"
              + cidr
              + "' does not match the ip_version '"
              + number(subnet, "ip_version")
              + "'");
    }
    for (var other : tables.subnetsOf(text(network, "id"))) {
      if (Addresses.contains(cidr, text(other, "cidr"))
          || Addresses.contains(text(other, "cidr"), cidr)) {
        throw NeutronValidation.invalidInput(
            "Requested subnet with cidr: "
                + cidr
                + " for network: "
                + text(network, "id")
                + " overlaps with another subnet");
      }
    }
    var block = Addresses.parse(cidr).withoutPrefixLength();
    var last = block.getUpper().increment(block.isIPv4() ? -1 : 0);
    var pool =
        object(
            "start",
            block.getLower().increment(2).toCanonicalString(),
            "end",
            last.toCanonicalString());
    subnet.setAll(
        object(
            "cidr",
            cidr,
            "gateway_ip",
            block.getLower().increment(1).toCanonicalString(),
            "allocation_pools",
            List.of(pool),
            "host_routes",
            List.of()));
    network.withArrayProperty("subnets").add(text(subnet, "id"));
    tables.networks.touch(network);
    return tables.subnets.reply(201, tables.subnets.add(subnet));
  }

  private Reply deleteSubnet(Invocation call) {
    var subnet = tables.subnets.target(call);
    var id = text(subnet, "id");
    if (tables.ports.all().stream().anyMatch(port -> Ports.subnetIds(port).contains(id))) {
      throw new ApiError(
          409,
          "SubnetInUse",
          "Unable to complete operation on subnet "
              + id
              + ": One or more ports have an IP allocation from this subnet.");
    }
    removeIf(
        tables.networks.get(text(subnet, "network_id")),
        "subnets",
        each -> each.asString().equals(id));
    tables.subnets.remove(subnet);
    return Reply.empty(204);
  }
}
