package occm.sim.neutron;

import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.strings;
import static occm.sim.rest.Json.text;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import occm.sim.model.Addresses;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What Neutron's routers and security groups do to a packet on its way to a server. */
public final class Fabric {
  private final Tables tables;

  Fabric(Tables tables) {
    this.tables = tables;
  }

  public String rangeOf(String subnetId) {
    return text(tables.subnets.get(subnetId), "cidr");
  }

  /** Whether a port has the address. */
  public boolean isOnAPort(String address) {
    return portAt(address).isPresent();
  }

  /** Whether no port has the address, or its route's next hop, though a subnet does. */
  public boolean isOfAServerThatHasGone(String address) {
    var hop =
        tables.routers.all().stream()
            .flatMap(router -> items(router, "routes").stream())
            .filter(route -> Addresses.contains(text(route, "destination"), address))
            .map(route -> text(route, "nexthop"))
            .findFirst()
            .orElse(address);
    return !isOnAPort(hop)
        && tables.subnets.all().stream()
            .anyMatch(one -> Addresses.contains(text(one, "cidr"), hop));
  }

  /** The port that a packet arrives at, if it starts on this subnet. */
  public Optional<ObjectNode> deliver(String fromSubnetId, String address) {
    var direct = portAt(address);
    var networkId = text(tables.subnets.get(fromSubnetId), "network_id");
    if (Addresses.contains(rangeOf(fromSubnetId), address)) {
      return tables.ports.where("network_id", networkId).stream()
          .filter(port -> has(port, address))
          .findFirst();
    }
    for (var router : routersOn(fromSubnetId)) {
      if (direct.filter(port -> routersOn(subnetOf(port, address)).contains(router)).isPresent()) {
        return direct;
      }
      for (var route : items(router, "routes")) {
        if (Addresses.contains(text(route, "destination"), address)) {
          return portAt(text(route, "nexthop"));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Whether the port takes the packet. An empty source stands for any that a rule could name by its
   * range.
   */
  public boolean admits(
      JsonNode port, String source, String transport, String address, int number) {
    if (!port.path("port_security_enabled").booleanValue(true)) {
      return true;
    }
    boolean addressed =
        has(port, address)
            || items(port, "allowed_address_pairs").stream()
                .anyMatch(pair -> Addresses.contains(text(pair, "ip_address"), address));
    return addressed
        && strings(port, "security_groups").stream()
            .flatMap(id -> items(tables.groups.get(id), "security_group_rules").stream())
            .anyMatch(rule -> opens(rule, transport, address, number) && isFrom(rule, source));
  }

  private static boolean opens(JsonNode rule, String transport, String address, int port) {
    var protocol = text(rule, "protocol").toUpperCase(Locale.ROOT);
    return text(rule, "direction").equals("ingress")
        && text(rule, "ethertype").equals("IPv" + Addresses.version(address))
        && Map.of("", transport, "6", "TCP", "17", "UDP", "132", "SCTP")
            .getOrDefault(protocol, protocol)
            .equals(transport)
        && (!rule.hasNonNull("port_range_min")
            || (number(rule, "port_range_min") <= port && port <= number(rule, "port_range_max")));
  }

  private boolean isFrom(JsonNode rule, String source) {
    var group = text(rule, "remote_group_id");
    if (!group.isEmpty()) {
      return portAt(source)
          .filter(port -> strings(port, "security_groups").contains(group))
          .isPresent();
    }
    var range = text(rule, "remote_ip_prefix");
    return source.isEmpty() || range.isEmpty() || Addresses.contains(range, source);
  }

  private List<ObjectNode> routersOn(String subnetId) {
    return tables.ports.where("device_owner", Routers.INTERFACE).stream()
        .filter(
            port ->
                items(port, "fixed_ips").stream()
                    .anyMatch(ip -> text(ip, "subnet_id").equals(subnetId)))
        .map(port -> tables.routers.get(text(port, "device_id")))
        .toList();
  }

  private Optional<ObjectNode> portAt(String address) {
    return tables.ports.all().stream().filter(port -> has(port, address)).findFirst();
  }

  private static boolean has(JsonNode port, String address) {
    return !subnetOf(port, address).isEmpty();
  }

  private static String subnetOf(JsonNode port, String address) {
    for (var fixed : port.path("fixed_ips")) {
      if (text(fixed, "ip_address").equals(address)) {
        return text(fixed, "subnet_id");
      }
    }
    return "";
  }
}
