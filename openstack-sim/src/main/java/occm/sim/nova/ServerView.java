package occm.sim.nova;

import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.strings;
import static occm.sim.rest.Json.text;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import occm.sim.model.Addresses;
import occm.sim.neutron.Neutron;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Renders servers for one call, with their addresses as Neutron has them now. */
final class ServerView {
  private static final int EMBEDDED_FLAVOR = 47;

  private final Neutron neutron;
  private final Invocation call;
  private final Microversion version;
  private final Map<String, List<ObjectNode>> portsByDevice;
  private final Map<String, List<ObjectNode>> floatingIpsByPort;

  ServerView(Neutron neutron, Invocation call, Microversion version) {
    this.neutron = neutron;
    this.call = call;
    this.version = version;
    portsByDevice =
        neutron.ports().stream().collect(Collectors.groupingBy(port -> text(port, "device_id")));
    floatingIpsByPort =
        neutron.floatingIps().stream().collect(Collectors.groupingBy(ip -> text(ip, "port_id")));
  }

  ObjectNode of(ObjectNode server) {
    var view = Json.shallowCopy(server);
    view.remove(List.of("project_id", "attached"));
    var status = text(server, "status");
    return view.setAll(
        object(
            "tenant_id",
            text(server, "project_id"),
            "flavor",
            flavor(server.path("flavor")),
            "addresses",
            addresses(server),
            "OS-EXT-STS:vm_state",
            vmState(server),
            "OS-EXT-STS:task_state",
            null,
            "OS-EXT-STS:power_state",
            status.equals("ACTIVE") ? 1 : 4,
            "links",
            List.of(
                object("rel", "self", "href", call.root() + "/servers/" + text(server, "id")))));
  }

  static String vmState(JsonNode server) {
    return switch (text(server, "status")) {
      case "SHUTOFF" -> "stopped";
      case "SOFT_DELETED" -> "soft-delete";
      default -> text(server, "status").toLowerCase(Locale.ROOT);
    };
  }

  private ObjectNode flavor(JsonNode flavor) {
    if (version.minor() < EMBEDDED_FLAVOR) {
      return object("id", text(flavor, "id"), "links", List.of());
    }
    return object(
        "original_name",
        text(flavor, "name"),
        "vcpus",
        flavor.path("vcpus"),
        "ram",
        flavor.path("ram"),
        "disk",
        flavor.path("disk"),
        "ephemeral",
        0,
        "swap",
        0,
        "extra_specs",
        object());
  }

  private ObjectNode addresses(JsonNode server) {
    var addresses = object();
    var attached = strings(server, "attached");
    var ports =
        portsByDevice.getOrDefault(text(server, "id"), List.of()).stream()
            .sorted(Comparator.comparingInt(port -> attached.indexOf(text(port, "id"))));
    var byNetwork =
        ports.collect(
            Collectors.groupingBy(
                port -> text(neutron.network(text(port, "network_id"), Caller.SERVICE), "name"),
                LinkedHashMap::new,
                Collectors.toList()));
    byNetwork.forEach(
        (name, onNetwork) -> {
          var list = addresses.putArray(name);
          for (var port : onNetwork) {
            items(port, "fixed_ips")
                .forEach(fixed -> list.add(address(port, text(fixed, "ip_address"), "fixed")));
          }
          for (var port : onNetwork) {
            floatingIpsByPort
                .getOrDefault(text(port, "id"), List.of())
                .forEach(
                    ip -> list.add(address(port, text(ip, "floating_ip_address"), "floating")));
          }
        });
    return addresses;
  }

  private static ObjectNode address(JsonNode port, String address, String type) {
    return object(
        "version",
        Addresses.version(address),
        "addr",
        address,
        "OS-EXT-IPS:type",
        type,
        "OS-EXT-IPS-MAC:mac_addr",
        text(port, "mac_address"));
  }
}
