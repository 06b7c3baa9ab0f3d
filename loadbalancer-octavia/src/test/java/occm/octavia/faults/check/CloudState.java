package occm.octavia.faults.check;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import occm.core.model.Node;
import occm.sim.Simulator;

/** The whole cloud at one moment. */
public record CloudState(
    List<Item> balancers,
    List<Item> floatingIps,
    List<Item> groups,
    List<Item> ports,
    List<Item> servers,
    Item router) {

  public static CloudState of(Simulator cloud) {
    var all = new Item(cloud.snapshot());
    return new CloudState(
        all.items("loadbalancers"),
        all.items("floatingips"),
        all.items("security_groups"),
        all.items("ports"),
        all.items("servers"),
        all.items("routers").getFirst());
  }

  /**
   * By ID, all that is not being deleted. Members, monitors and rules are part of their parents.
   */
  public Map<String, Item> resources() {
    var all = new LinkedHashMap<String, Item>();
    Consumer<Item> add = item -> all.put(item.id(), item);
    for (var balancer : balancers) {
      if (!balancer.isDeleting()) {
        add.accept(balancer);
        balancer.notDeleting("listeners").forEach(add);
        balancer.notDeleting("pools").forEach(add);
      }
    }
    floatingIps.forEach(add);
    groups.forEach(add);
    ports.forEach(add);
    return all;
  }

  public Optional<Item> balancer(String id) {
    return balancers.stream().filter(balancer -> balancer.id().equals(id)).findFirst();
  }

  public Optional<Item> floatingIpOn(Item balancer) {
    return floatingIps.stream()
        .filter(ip -> ip.text("port_id").equals(balancer.text("vip_port_id")))
        .findFirst();
  }

  Optional<Item> floatingIpAt(String address) {
    return floatingIps.stream()
        .filter(ip -> ip.text("floating_ip_address").equals(address))
        .findFirst();
  }

  /** Its floating IP, or else its VIP. */
  public String addressOf(Item balancer) {
    return floatingIpOn(balancer)
        .map(ip -> ip.text("floating_ip_address"))
        .orElse(balancer.text("vip_address"));
  }

  boolean hasAddress(Item balancer, String address) {
    return addressOf(balancer).equals(address) || balancer.vips().contains(address);
  }

  public Optional<Item> portOf(Node node) {
    return ports.stream()
        .filter(port -> node.providerId().equals("openstack:///" + port.text("device_id")))
        .findFirst();
  }

  public boolean hasServerOf(Node node) {
    return servers.stream().anyMatch(server -> node.providerId().endsWith(server.id()));
  }

  /** Each as "destination via next hop". */
  List<String> routes() {
    return router.items("routes").stream()
        .map(route -> route.text("destination") + " via " + route.text("nexthop"))
        .toList();
  }
}
