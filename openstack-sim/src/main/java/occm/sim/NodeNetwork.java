package occm.sim;

import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.ArrayList;
import java.util.List;
import occm.sim.model.Addresses;

/** What a cluster's operator does in Neutron, so that traffic reaches the Nodes and their pods. */
public record NodeNetwork(Simulator cloud) {
  private static final int FIRST_NODE_PORT = 30_000;
  private static final int LAST_NODE_PORT = 32_767;

  /** Has the group {@code default} admit everyone to the node ports, or ends that. */
  public void admitNodePorts(boolean admit) {
    admitFrom(FIRST_NODE_PORT, admit);
  }

  /** The same from a lower port on, as pods need. */
  public void admitFrom(int firstPort, boolean admit) {
    var group = cloud.tenant().list(NETWORK, "security-groups?name=default").getFirst();
    var rules =
        items(group, "security_group_rules").stream()
            .filter(rule -> text(rule, "description").equals("node ports"))
            .toList();
    if (!admit) {
      rules.forEach(
          rule -> cloud.tenant().delete(NETWORK, "security-group-rules/" + text(rule, "id")));
    }
    for (var family : admit && rules.isEmpty() ? List.of("IPv4", "IPv6") : List.<String>of()) {
      for (var protocol : List.of("tcp", "udp", "sctp")) {
        var rule =
            object(
                "security_group_id",
                text(group, "id"),
                "direction",
                "ingress",
                "description",
                "node ports");
        rule.put("ethertype", family)
            .put("protocol", protocol)
            .put("port_range_min", firstPort)
            .put("port_range_max", LAST_NODE_PORT);
        cloud.tenant().post(NETWORK, "security-group-rules", object("security_group_rule", rule));
      }
    }
  }

  /** Routes the range to the server on the standard router, and lets the server's port take it. */
  public void route(String range, Server server) {
    var hop =
        server.addresses().stream()
            .filter(one -> Addresses.version(one) == Addresses.version(range))
            .findFirst()
            .orElseThrow();
    var path = "routers/" + cloud.topology().routerId();
    var routes = new ArrayList<>(items(cloud.tenant().get(NETWORK, path).path("router"), "routes"));
    routes.removeIf(route -> text(route, "destination").equals(Addresses.canonical(range)));
    routes.add(object("destination", range, "nexthop", hop));
    cloud.tenant().put(NETWORK, path, object("router", object("routes", routes)));
    var port = "ports/" + server.portIds().getFirst();
    var pairs =
        new ArrayList<>(
            items(cloud.tenant().get(NETWORK, port).path("port"), "allowed_address_pairs"));
    pairs.removeIf(pair -> text(pair, "ip_address").equals(range));
    pairs.add(object("ip_address", range));
    cloud.tenant().put(NETWORK, port, object("port", object("allowed_address_pairs", pairs)));
  }
}
