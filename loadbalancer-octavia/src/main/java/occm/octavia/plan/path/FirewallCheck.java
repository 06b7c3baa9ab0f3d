package occm.octavia.plan.path;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.text.Printable;
import occm.octavia.model.Addresses;
import occm.octavia.model.Phrases;
import occm.octavia.model.observed.Firewalls;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.MemberTarget;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.pool.MemberChooser;
import occm.openstack.network.Port;
import occm.openstack.network.SecurityGroup;

/**
 * Finds the refused sources that reach an owner's members where only security groups restrict.
 * Neutron admits what any group on a port admits, so the owner's own group is not enough.
 */
final class FirewallCheck {
  private static final int NAMES_SHOWN = 3;

  /** The withheld members would admit a source that no existing member admits. */
  record Leaks(Optional<Problem> problem, Set<MemberTarget> withheld) {
    static final Leaks NONE = new Leaks(Optional.empty(), Set.of());
  }

  /** One way for a refused source to get in. In messages, the cause follows a Node's name. */
  private record Leak(Cidr source, String cause, String fix) {}

  private final PlanInput input;
  private final Placement placement;
  private final Firewalls firewalls;
  private final Map<String, List<Port>> portsByNode = new HashMap<>();
  private final List<Port> strangers;

  // Most Nodes have the same security groups, so each list of groups is checked once per port.
  private final Map<List<Object>, List<Leak>> judged = new HashMap<>();

  FirewallCheck(PlanInput input, Placement placement, Firewalls firewalls) {
    this.input = input;
    this.placement = placement;
    this.firewalls = firewalls;
    for (var member : placement.allMembers().toList()) {
      portsByNode
          .computeIfAbsent(member.node().name(), _ -> new ArrayList<>())
          .addAll(member.portsIn(firewalls.ports()));
    }
    var nodes = input.nodes();
    var servers = nodes.stream().flatMap(node -> node.serverId().stream()).collect(toSet());
    // An uninitialised Node has no server ID, so it is recognised by its addresses.
    var addresses =
        nodes.stream().flatMap(node -> node.internalAddresses().stream()).collect(toSet());
    this.strangers =
        firewalls
            .ports()
            .all()
            .filter(port -> port.isOfAHost() && !servers.contains(port.deviceId()))
            .filter(port -> !PortView.hasAnyOf(port, addresses))
            .toList();
  }

  Leaks find(List<ListenerSpec> restricted) {
    var nodesByLeak = new LinkedHashMap<List<String>, Set<String>>();
    var withheld = new HashSet<MemberTarget>();
    for (var listener : restricted) {
      var inside = input.settings().podRanges();
      var allowed =
          Cidr.merged(Stream.concat(listener.sourceRanges().listed().stream(), inside.stream()));
      var targets = new MemberChooser(input, placement, listener).targets();
      var members = membersOf(listener);
      var open = alreadyOpen(listener, allowed, targets, members);
      for (var target : targets) {
        var leaks =
            leaksOn(
                portsOf(target.node()),
                Addresses.familyOf(target.address()),
                listener,
                target.port(),
                allowed);
        for (var leak : leaks) {
          nodesByLeak
              .computeIfAbsent(List.of(leak.cause(), leak.fix()), _ -> new TreeSet<>())
              .add(target.node().isEmpty() ? target.address() : target.node());
        }
        if (!members.contains(target.anywhere())
            && !leaks.stream().allMatch(leak -> leak.source().isWithin(open))) {
          withheld.add(target);
        }
      }
    }
    return new Leaks(
        nodesByLeak.entrySet().stream()
            .findFirst()
            .map(first -> problem(first.getKey(), first.getValue(), nodesByLeak.size() - 1)),
        withheld);
  }

  private static Problem problem(List<String> leak, Set<String> nodes, int more) {
    return SourceRangeCheck.unenforced(
        "The source ranges do not hold on %s: %s%s. The cluster's own Nodes and pods can connect in any case."
            .formatted(
                Phrases.atMost(NAMES_SHOWN, List.copyOf(nodes)),
                leak.getFirst(),
                more == 0 ? "" : " (and %d more)".formatted(more)),
        leak.getLast());
  }

  /** Each member's address and port, including on a load balancer that the owner is leaving. */
  private Set<MemberTarget> membersOf(ListenerSpec spec) {
    return input.claims().all().stream()
        .flatMap(claim -> claim.membersOn(spec.key()).stream())
        .map(MemberTarget::of)
        .collect(toSet());
  }

  /** The sources that members already admit. An unknown Node admits what every Node admits. */
  private List<Cidr> alreadyOpen(
      ListenerSpec listener,
      List<Cidr> allowed,
      List<MemberTarget> targets,
      Set<MemberTarget> members) {
    var nodeByAddress =
        targets.stream()
            .collect(toMap(MemberTarget::address, MemberTarget::node, (same, _) -> same));
    var sources = new HashSet<Cidr>();
    for (var member : members) {
      var node = nodeByAddress.get(member.address());
      var family = Addresses.familyOf(member.address());
      var hosts =
          node == null
              ? input.nodes().stream().map(firewalls.ports()::of)
              : Stream.of(portsOf(node));
      hosts
          .map(
              ports ->
                  node == null && ports.isEmpty()
                      ? List.<Leak>of()
                      : leaksOn(ports, family, listener, member.port(), allowed))
          .map(some -> some.stream().map(Leak::source).collect(toSet()))
          .reduce((one, other) -> one.stream().filter(other::contains).collect(toSet()))
          .ifPresent(sources::addAll);
    }
    return Cidr.merged(sources.stream());
  }

  private List<Port> portsOf(String node) {
    return portsByNode.getOrDefault(node, List.of());
  }

  private List<Leak> leaksOn(
      List<Port> ports, IpFamily family, ListenerSpec listener, int number, List<Cidr> allowed) {
    if (ports.isEmpty()) {
      return List.of(
          new Leak(
              Cidr.everything(family),
              "no Neutron port of a Node is known that could take the Service's security group",
              "Leave it out with node-selector, or remove the ranges."));
    }
    var key = new ListenerKey(listener.key().protocol(), number);
    var leaks = new ArrayList<Leak>();
    for (var port : ports) {
      if (port.secured()) {
        leaks.addAll(
            judged.computeIfAbsent(
                List.of(port.securityGroups(), family, key, listener.key()),
                _ -> ofGroups(port, family, key, allowed)));
      } else {
        leaks.add(
            new Leak(
                Cidr.everything(family),
                "its port %s has no port security".formatted(port.id()),
                "Turn that on, or leave the Node out with node-selector."));
      }
    }
    leaks.removeIf(leak -> leak.source().isWithin(allowed));
    return leaks;
  }

  /** Skips the owner's security group, whose rules are about to match the source ranges. */
  private List<Leak> ofGroups(Port port, IpFamily family, ListenerKey key, List<Cidr> allowed) {
    var leaks = new ArrayList<Leak>();
    for (var id : port.securityGroups()) {
      var group = firewalls.groups().get(id);
      if (group == null) {
        leaks.add(
            new Leak(
                Cidr.everything(family),
                "the project cannot read security group %s, which may admit anyone".formatted(id),
                "Take that group off the Nodes, or remove the ranges."));
      } else if (input.names().uidInSecurityGroup(group.name()).isEmpty()
          && !group.name().equals(input.names().securityGroup())) {
        group.securityGroupRules().stream()
            .filter(rule -> rule.family() == family && rule.opens(key.transport(), key.port()))
            .forEach(rule -> leaks.addAll(ofRule(rule, group, key)));
      }
    }
    leaks.removeIf(leak -> leak.source().isWithin(allowed));
    return leaks;
  }

  private List<Leak> ofRule(SecurityGroup.Rule rule, SecurityGroup group, ListenerKey key) {
    var peer =
        input
            .peers()
            .filter(other -> input.names().of(other.owner()).securityGroup().equals(group.name()))
            .findFirst();
    if (peer.isPresent()) {
      return List.of(
          new Leak(
              rule.source(),
              "%s opens %s there to more sources".formatted(input.describe(peer.get()), key),
              "Have the pods listen on another port, or keep the two Services' pods on different Nodes."));
    }
    var subject =
        "rule %s of security group %s admits %s from "
            .formatted(rule.id(), Printable.line(group.name(), 80), key);
    var fix = "Remove or narrow that rule, or add what it admits to the ranges.";
    if (rule.remoteGroupId().isEmpty()) {
      var from =
          rule.remoteAddressGroupId().isEmpty()
              ? rule.source().toString()
              : "address group " + rule.remoteAddressGroupId();
      return List.of(new Leak(rule.source(), subject + from, fix));
    }
    var leaks = new ArrayList<Leak>();
    for (var port : strangers.stream().filter(one -> one.isIn(rule.remoteGroupId())).toList()) {
      var pairs = port.allowedAddressPairs().stream().map(Port.AddressPair::ipAddress);
      var sources =
          Stream.concat(PortView.addressesOf(port), pairs)
              .flatMap(one -> Cidr.parseOrHost(one).stream());
      for (var source : sources.filter(one -> one.family() == rule.family()).toList()) {
        var from =
            "the servers in group %s, and %s is one that is no Node"
                .formatted(rule.remoteGroupId(), source);
        leaks.add(
            new Leak(
                source,
                subject + from,
                "Take that server out of the group, or add its address to the ranges."));
      }
    }
    return leaks;
  }
}
