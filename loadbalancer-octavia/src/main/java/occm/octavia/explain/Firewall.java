package occm.octavia.explain;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.octavia.observed.Addresses;
import occm.octavia.observed.PortView;
import occm.octavia.ownership.ListenerKey;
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
    ports
        .all()
        .forEach(
            port ->
                port.fixedIps()
                    .forEach(
                        fixed ->
                            portsByAddress
                                .computeIfAbsent(
                                    Addresses.canonical(fixed.ipAddress()), _ -> new ArrayList<>())
                                .add(port)));
  }

  boolean blocks(Member member, ListenerKey socket, List<Cidr> sources) {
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
        && ports.stream().allMatch(port -> blocks(port, socket, sources));
  }

  /** A group that another project shares is not in the project's list. */
  private boolean blocks(Port port, ListenerKey socket, List<Cidr> sources) {
    return port.secured()
        && port.securityGroups().stream()
            .map(id -> Optional.ofNullable(groups.get(id)))
            .allMatch(
                group ->
                    group
                        .filter(
                            known ->
                                known.securityGroupRules().stream()
                                    .noneMatch(
                                        rule ->
                                            sources.stream()
                                                .anyMatch(source -> admits(rule, socket, source))))
                        .isPresent());
  }

  /** A load balancer's own ports are in none of the project's groups, so such rules do not help. */
  private static boolean admits(SecurityGroup.Rule rule, ListenerKey socket, Cidr source) {
    var number =
        switch (socket.protocol()) {
          case TCP -> "6";
          case UDP -> "17";
          case SCTP -> "132";
        };
    return rule.direction().equals("ingress")
        && rule.ethertype().equals(source.family().toString())
        && rule.remoteGroupId().isEmpty()
        && Stream.of("", "0", "any", number, socket.protocol().name())
            .anyMatch(rule.protocol()::equalsIgnoreCase)
        && (rule.portRangeMax() == 0
            || (rule.portRangeMin() <= socket.port() && socket.port() <= rule.portRangeMax()))
        && Cidr.parse(rule.remoteIpPrefix())
            .map(range -> range.contains(source) || source.contains(range))
            .orElse(true);
  }
}
