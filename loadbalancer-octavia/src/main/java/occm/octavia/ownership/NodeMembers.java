package occm.octavia.ownership;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import occm.octavia.model.Addresses;
import occm.octavia.model.observed.Answers;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.spec.Endpoint;
import occm.octavia.model.spec.Request;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;

/**
 * Tells which members are this cluster's Nodes. Clusters reuse the same private ranges, so the
 * subnet must agree as well as the address.
 */
public final class NodeMembers {
  private final Set<List<String>> places = new HashSet<>();

  public NodeMembers(LoadBalancer root, List<Endpoint> nodes, PortView ports) {
    for (var port : ports.ofAll(nodes).toList()) {
      for (var fixed : port.fixedIps()) {
        var address = Addresses.canonical(fixed.ipAddress());
        places.add(List.of(address, fixed.subnetId()));
        // A member without a subnet is reached through the VIP's network.
        if (port.networkId().equals(root.vipNetworkId())) {
          places.add(List.of(address, ""));
        }
      }
    }
  }

  static NodeMembers of(LoadBalancer root, Request request, Answers answers) {
    return new NodeMembers(root, request.nodes(), answers.get(new Lookup.ServerPorts()));
  }

  public boolean areAll(List<Member> members) {
    return !members.isEmpty() && members.stream().allMatch(this::isNode);
  }

  boolean isAny(List<Member> members) {
    return members.stream().anyMatch(this::isNode);
  }

  private boolean isNode(Member member) {
    return places.contains(List.of(Addresses.canonical(member.address()), member.subnetId()));
  }
}
