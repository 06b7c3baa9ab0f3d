package occm.octavia.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.net.Cidr;
import occm.octavia.model.Addresses;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.spec.ListenerKey;
import occm.openstack.network.Port;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Member;

/** The security groups on the Nodes' ports. Where it cannot tell, it says that traffic passes. */
final class Firewall {
  private final Map<String, List<Port>> portsByAddress = new HashMap<>();
  private final Map<String, SecurityGroup> groups;

  Firewall(PortView ports, List<SecurityGroup> groups) {
    this.groups =
        groups.stream().collect(toMap(SecurityGroup::id, group -> group, (same, _) -> same));
    for (var port : ports.all().toList()) {
      for (var fixed : port.fixedIps()) {
        portsByAddress
            .computeIfAbsent(Addresses.canonical(fixed.ipAddress()), _ -> new ArrayList<>())
            .add(port);
      }
    }
  }

  boolean blocks(Member member, ListenerKey key, List<Cidr> sources) {
    var ports =
        portsByAddress.getOrDefault(Addresses.canonical(member.address()), List.of()).stream()
            .filter(
                port ->
                    member.subnetId().isEmpty()
                        || PortView.subnetOf(port, member.address())
                            .equals(Optional.of(member.subnetId())))
            .toList();
    return !ports.isEmpty()
        && !groups.isEmpty()
        && ports.stream().allMatch(port -> blocks(port, key, sources));
  }

  /** A group that another project shares is not in the project's list, and may admit anything. */
  private boolean blocks(Port port, ListenerKey key, List<Cidr> sources) {
    return port.secured()
        && groups.keySet().containsAll(port.securityGroups())
        && port.securityGroups().stream()
            .flatMap(id -> requireNonNull(groups.get(id)).securityGroupRules().stream())
            .noneMatch(rule -> sources.stream().anyMatch(source -> admits(rule, key, source)));
  }

  /**
   * A rule with a remote group never helps: a load balancer's ports are in none of the project's
   * groups.
   */
  private static boolean admits(SecurityGroup.Rule rule, ListenerKey key, Cidr source) {
    return rule.opens(key.transport(), key.port())
        && rule.remoteGroupId().isEmpty()
        && (rule.source().contains(source) || source.contains(rule.source()));
  }
}
