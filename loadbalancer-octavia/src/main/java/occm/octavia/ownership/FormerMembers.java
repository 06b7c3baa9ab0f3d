package occm.octavia.ownership;

import static java.util.stream.Collectors.toSet;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.core.net.Ip;
import occm.octavia.model.observed.Answers;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.spec.Endpoint;
import occm.openstack.network.Port;
import occm.openstack.network.Subnet;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;

/**
 * A load balancer's members, with what Neutron knows of their addresses. The members' cluster
 * counts as gone only if no server has any of those addresses any more.
 *
 * @param ports the ports that have one of the addresses
 */
public record FormerMembers(List<Place> places, List<Port> ports) {
  // Kubernetes' default range of node ports.
  private static final int FIRST_NODE_PORT = 30_000;
  private static final int LAST_NODE_PORT = 32_767;

  /** Where a member is reached. The subnet is empty if it cannot be read. */
  public record Place(String address, int port, Optional<Subnet> subnet) {}

  /** Empty if each member's address is free, or belongs to one of these Nodes. */
  static Optional<String> whyInUse(
      List<Member> members, LoadBalancer root, List<Endpoint> nodes, Answers answers) {
    var places = new LinkedHashSet<Place>();
    for (var member : members) {
      var subnet =
          answers.subnet(member.subnetId().isEmpty() ? root.vipSubnetId() : member.subnetId());
      places.add(new Place(member.address(), member.protocolPort(), subnet));
    }
    var networkIds =
        places.stream().flatMap(place -> place.subnet().stream()).map(Subnet::networkId).distinct();
    var addresses =
        places.stream().flatMap(place -> Ip.parse(place.address()).stream()).collect(toSet());
    var ports = answers.get(new Lookup.PortsAt(networkIds.toList(), addresses));
    return new FormerMembers(List.copyOf(places), ports)
        .whyInUse(nodes.stream().flatMap(node -> node.serverId().stream()).collect(toSet()));
  }

  public Optional<String> whyInUse(Set<String> ownServerIds) {
    if (places.isEmpty()) {
      return Optional.of("it has no members, so nothing shows that its cluster has gone");
    }
    return places.stream().flatMap(place -> whyInUse(place, ownServerIds).stream()).findFirst();
  }

  private Optional<String> whyInUse(Place place, Set<String> ownServerIds) {
    var subject = "its member " + place.address() + " ";
    var address = Ip.parse(place.address());
    var subnet = place.subnet().filter(found -> address.filter(found::contains).isPresent());
    // Neutron has no port for a pod's address even while the pod runs.
    if (place.port() < FIRST_NODE_PORT || place.port() > LAST_NODE_PORT) {
      return Optional.of(subject + "is not on a node port, and may be a pod that still runs");
    }
    if (subnet.isEmpty()) {

      return Optional.of(
          subject + "is in no subnet that can be read, and may be a pod that still runs");
    }
    for (var port : ports) {
      if (PortView.subnetOf(port, place.address()).equals(subnet.map(Subnet::id))
          && !ownServerIds.contains(port.deviceId())) {
        var what = port.deviceId().isEmpty() ? "port " + port.id() : "server " + port.deviceId();
        return Optional.of(
            subject + "is the " + what + ", which exists and is no Node of this cluster");
      }
    }
    return Optional.empty();
  }
}
