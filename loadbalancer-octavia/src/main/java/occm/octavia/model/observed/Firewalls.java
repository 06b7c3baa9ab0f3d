package occm.octavia.model.observed;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import occm.openstack.network.Port;
import occm.openstack.network.SecurityGroup;

/**
 * What filters the traffic to the Nodes.
 *
 * @param ports the ports of the Nodes, and of the servers that a rule admits by their group
 * @param groups by ID, the groups on the Nodes' ports that the project can read
 */
public record Firewalls(PortView ports, Map<String, SecurityGroup> groups) {

  public Optional<SecurityGroup> named(String name) {
    return groups.values().stream().filter(group -> group.name().equals(name)).findFirst();
  }

  public Stream<SecurityGroup> groupsOn(Port port) {
    return port.securityGroups().stream().map(groups::get).filter(Objects::nonNull);
  }
}
