package occm.e2e;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import occm.sim.Simulator;
import tools.jackson.databind.JsonNode;

/** What a cloud holds for Services at one moment. */
public record Inventory(JsonNode snapshot) {
  public static Inventory of(Simulator cloud) {
    return new Inventory(cloud.snapshot());
  }

  public List<JsonNode> loadBalancers() {
    return all("loadbalancers");
  }

  public List<JsonNode> floatingIps() {
    return all("floatingips");
  }

  /** All but the projects' default groups. */
  public List<JsonNode> securityGroups() {
    return all("security_groups").stream()
        .filter(group -> !group.path("name").asString().equals("default"))
        .toList();
  }

  public List<JsonNode> all(String collection) {
    return snapshot.required(collection).valueStream().toList();
  }

  /** The listeners of all load balancers, as in {@code TCP:80}. */
  public List<String> listeners() {
    return children("listeners").map(Inventory::socket).sorted().toList();
  }

  /** The members' addresses, for each pool. */
  public List<Set<String>> pools() {
    return children("pools")
        .map(
            pool ->
                pool.path("members")
                    .valueStream()
                    .map(member -> member.path("address").asString())
                    .collect(toSet()))
        .toList();
  }

  public List<String> portsIn(String securityGroupId) {
    return all("ports").stream()
        .filter(port -> port.path("security_groups").toString().contains(securityGroupId))
        .map(port -> port.path("id").asString())
        .sorted()
        .toList();
  }

  /** The resources that are made for Services, and so should go when the last Service does. */
  public List<JsonNode> leftovers() {
    var vipPorts =
        all("ports").stream()
            .filter(port -> port.path("name").asString().startsWith("octavia-lb-"))
            .toList();
    return Stream.of(loadBalancers(), floatingIps(), securityGroups(), vipPorts)
        .flatMap(List::stream)
        .toList();
  }

  private static String socket(JsonNode listener) {
    return listener.path("protocol").asString() + ":" + listener.path("protocol_port").asInt();
  }

  private Stream<JsonNode> children(String collection) {
    return loadBalancers().stream().flatMap(balancer -> balancer.path(collection).valueStream());
  }
}
