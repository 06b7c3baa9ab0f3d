package occm.octavia.model.observed;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.octavia.model.Addresses;
import occm.octavia.model.spec.Endpoint;
import occm.openstack.network.Port;

/** Neutron's ports by the server that they belong to. */
public record PortView(Map<String, List<Port>> byDevice) {
  public static final PortView EMPTY = new PortView(Map.of());

  /** Empty for a Node that is uninitialised or belongs to another cloud provider. */
  public List<Port> of(Endpoint endpoint) {
    var server = endpoint.serverId();
    return server.isPresent() ? byDevice.getOrDefault(server.get(), List.of()) : List.of();
  }

  /**
   * Whether a Node has a port outside this security group. Few have, so most need no closer look.
   */
  @SuppressWarnings("ReferenceEquality")
  public Predicate<Endpoint> lacking(String groupId) {
    var servers = new HashSet<String>();
    List<String> lastWithIt = null;
    for (var server : byDevice.entrySet()) {
      for (var port : server.getValue()) {
        if (port.securityGroups() == lastWithIt || port.isIn(groupId)) {
          lastWithIt = port.securityGroups();
        } else {
          servers.add(server.getKey());
        }
      }
    }
    return node -> !servers.isEmpty() && servers.contains(node.serverId().orElse(""));
  }

  public Stream<Port> ofAll(List<Endpoint> nodes) {
    return nodes.stream().flatMap(node -> of(node).stream());
  }

  public Stream<Port> all() {
    return byDevice.values().stream().flatMap(List::stream);
  }

  /** The subnet on which the port has this address. */
  public static Optional<String> subnetOf(Port port, String address) {
    for (var fixed : port.fixedIps()) {
      if (Addresses.same(fixed.ipAddress(), address)) {
        return Optional.of(fixed.subnetId());
      }
    }
    return Optional.empty();
  }

  /** The addresses are canonical. */
  public static boolean hasAnyOf(Port port, Set<String> addresses) {
    for (var fixed : port.fixedIps()) {
      if (addresses.contains(Addresses.canonical(fixed.ipAddress()))) {
        return true;
      }
    }
    return false;
  }

  /** Canonical. */
  public static Stream<String> addressesOf(Port port) {
    return port.fixedIps().stream().map(fixed -> Addresses.canonical(fixed.ipAddress()));
  }

  /** The subnets on which the Node has this address. */
  public List<String> subnetsOf(Endpoint node, String address) {
    var subnets = new ArrayList<String>(1);
    for (var port : of(node)) {
      var subnet = subnetOf(port, address);
      if (subnet.isPresent()) {
        subnets.add(subnet.get());
      }
    }
    return subnets;
  }

  public Stream<String> subnetsOf(Endpoint node, List<String> addresses) {
    return addresses.stream().flatMap(address -> subnetsOf(node, address).stream());
  }
}
