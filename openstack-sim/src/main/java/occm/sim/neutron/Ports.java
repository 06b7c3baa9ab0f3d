package occm.sim.neutron;

import static occm.sim.rest.Json.array;
import static occm.sim.rest.Json.flag;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.strings;
import static occm.sim.rest.Json.text;

import java.util.HashSet;
import java.util.List;
import java.util.TreeSet;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import occm.sim.rest.Schema;
import occm.sim.rest.Types;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Ports, with their security groups and allowed address pairs. */
final class Ports {
  private static final int MAX_PAIRS = 10;
  private static final Schema FIELDS =
      Resources.NAMED
          .required("network_id", Types.ID)
          .editable("admin_state_up", Types.BOOLEAN, true)
          .editable("device_id", Types.TEXT, "")
          .editable("device_owner", Types.TEXT, "")
          .editable(
              "binding:vnic_type",
              Types.oneOf("normal", "direct", "direct-physical", "macvtap", "baremetal"),
              "normal")
          .editable("fixed_ips", Types.listOf(Types.OBJECT), null)
          .editable("port_security_enabled", Types.BOOLEAN, true)
          .editable("security_groups", Types.listOf(Types.ID), List.of())
          .editable(
              "allowed_address_pairs",
              Types.listOf(pair -> Types.RANGE.test(pair.path("ip_address"))),
              List.of());

  private final Tables tables;
  private final SecurityGroups groups;

  Ports(Tables tables, SecurityGroups groups) {
    this.tables = tables;
    this.groups = groups;
  }

  void register(Routes routes) {
    routes
        .on(
            "POST",
            "ports",
            call -> tables.ports.reply(201, create(tables.ports.body(call), call.caller())))
        .on("PUT", "ports/*", this::update)
        .on("DELETE", "ports/*", this::delete);
  }

  static List<String> subnetIds(JsonNode port) {
    return items(port, "fixed_ips").stream().map(fixed -> text(fixed, "subnet_id")).toList();
  }

  ObjectNode create(JsonNode body, Caller caller) {
    var port = tables.ports.draft(FIELDS, body, caller);
    var network = tables.networks.get(text(port, "network_id"), caller);
    if (!caller.mayTouch(network) && !flag(network, "shared")) {
      throw NeutronValidation.forbidden("rule:create_port");
    }
    if (!body.has("port_security_enabled")) {
      port.put(
          "port_security_enabled",
          flag(network, "port_security_enabled")
              && !text(port, "device_owner").startsWith("network:"));
    }
    if (!body.has("security_groups") && flag(port, "port_security_enabled")) {
      port.withArrayProperty("security_groups")
          .add(groups.defaultGroupId(text(port, "project_id")));
    }
    port.put("mac_address", tables.context.newMacAddress()).put("status", "DOWN");
    checkSecurity(port, caller);
    var asked = port.remove("fixed_ips");
    port.set("fixed_ips", new FixedIps(tables).choose(port, asked));
    tables.allocations.take(port);
    return tables.ports.add(port);
  }

  /** A port that Neutron makes for a router or a floating IP. */
  ObjectNode createInternal(
      String projectId, String networkId, String owner, String deviceId, JsonNode fixedIp) {
    var body =
        object(
            "network_id",
            networkId,
            "device_owner",
            owner,
            "device_id",
            deviceId,
            "fixed_ips",
            List.of(fixedIp));
    return create(body, new Caller("neutron", projectId.isEmpty() ? "service" : projectId, true));
  }

  private Reply update(Invocation call) {
    var port = tables.ports.target(call);
    var changed = port.deepCopy().setAll(tables.ports.changes(FIELDS, call));
    if (!flag(changed, "port_security_enabled")
        && !changed.path("security_groups").isEmpty()
        && !tables.ports.body(call).has("security_groups")) {
      throw new ApiError(
          409,
          "PortSecurityPortHasSecurityGroup",
          "Port has security group associated. Cannot disable port security or IP address until security group is removed.");
    }
    checkSecurity(
        changed, tables.ports.body(call).has("security_groups") ? call.caller() : Caller.SERVICE);
    if (tables.ports.body(call).has("fixed_ips")) {
      changed.set("fixed_ips", new FixedIps(tables).choose(port, changed.path("fixed_ips")));
      tables.allocations.release(port);
      tables.allocations.take(changed);
    }
    tables.ports.update(port, changed);
    return tables.ports.reply(200, port);
  }

  private void checkSecurity(ObjectNode port, Caller caller) {
    var groupIds = new TreeSet<>(strings(port, "security_groups"));
    port.set(
        "security_groups",
        array(groupIds.stream().map(id -> text(tables.groups.get(id, caller), "id")).toList()));
    if (groupIds.stream().map(id -> flag(tables.groups.get(id), "stateful")).distinct().count()
        > 1) {
      throw new ApiError(
          409,
          "SecurityGroupConflict",
          "Error Cannot apply both stateful and stateless security groups on the same port at the same time while attempting the operation.");
    }
    var pairs = items(port, "allowed_address_pairs");
    if (!flag(port, "port_security_enabled") && !pairs.isEmpty()) {
      throw new ApiError(
          409,
          "AddressPairAndPortSecurityRequired",
          "Port Security must be enabled in order to have allowed address pairs on a port.");
    }
    if (!flag(port, "port_security_enabled") && !groupIds.isEmpty()) {
      throw new ApiError(
          400,
          "PortSecurityAndIPRequiredForSecurityGroups",
          "Port security must be enabled and port must have an IP address in order to use security groups.");
    }
    if (pairs.size() > MAX_PAIRS) {
      throw new ApiError(
          400,
          "AllowedAddressPairExhausted",
          "The number of allowed address pair exceeds the maximum " + MAX_PAIRS + ".");
    }
    var seen = new HashSet<JsonNode>();
    for (var pair : pairs) {
      pair.putIfAbsent("mac_address", port.path("mac_address"));
      if (!seen.add(pair)) {
        throw new ApiError(
            400,
            "DuplicateAddressPairInRequest",
            "Request contains duplicate address pair: mac_address "
                + text(pair, "mac_address")
                + " ip_address "
                + text(pair, "ip_address")
                + ".");
      }
    }
  }

  private Reply delete(Invocation call) {
    var port = tables.ports.target(call);
    if (text(port, "device_owner").startsWith("network:")) {
      throw new ApiError(
          409,
          "ServicePortInUse",
          "Port "
              + text(port, "id")
              + " cannot be deleted directly via the port API: has device owner "
              + text(port, "device_owner")
              + ".");
    }
    remove(port);
    return Reply.empty(204);
  }

  void remove(JsonNode port) {
    for (var floatingIp : tables.floatingIps.where("port_id", text(port, "id"))) {
      tables.floatingIps.update(floatingIp, FloatingIps.detached());
    }
    tables.allocations.release(port);
    tables.ports.remove(port);
  }
}
