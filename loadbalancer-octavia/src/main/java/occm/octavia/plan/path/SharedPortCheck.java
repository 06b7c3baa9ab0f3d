package occm.octavia.plan.path;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Phrases;
import occm.octavia.model.observed.Firewalls;
import occm.octavia.model.spec.Cluster;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.MemberAddresses;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.securitygroup.SecurityGroupRules;
import occm.openstack.network.Port;
import occm.openstack.network.SecurityGroup;
import occm.openstack.network.SecurityGroups.Admission;

/**
 * Finds Nodes where an owner's security group would undo another Service's source ranges. A rule
 * opens a port for every pod on a Node, and different Services' pods often use the same port.
 */
record SharedPortCheck(PlanInput input, Placement placement) {
  private static final int NAMES_SHOWN = 3;

  /** {@code blocks} if the owner's security group is already on such a Node and needs the rule. */
  record Clash(Optional<Problem> problem, Set<String> nodes, boolean blocks) {
    static final Clash NONE = new Clash(Optional.empty(), Set.of(), false);
  }

  /** Node ports are unique, so a clash needs at least one Service with pods as members. */
  boolean applies() {
    return input.settings().manageGroups() && neighbours().findAny().isPresent();
  }

  Clash find(Firewalls firewalls) {
    var own = input.observed().groups();
    Predicate<Port> hasOwn = port -> own.stream().anyMatch(one -> port.isIn(one.id()));
    var rules = own.stream().flatMap(group -> group.securityGroupRules().stream()).toList();
    var wanted = new SecurityGroupRules(input, placement).admissions();
    var nodes = new TreeSet<String>();
    var problem = Optional.<Function<String, Problem>>empty();
    boolean blocks = false;
    for (var peer : neighbours().toList()) {
      var group = firewalls.named(input.names().of(peer.owner()).securityGroup());
      var wider =
          group.stream()
              .flatMap(found -> wanted.stream().filter(one -> widens(one, found, peer)))
              .toList();
      boolean lacksRule = wider.stream().anyMatch(one -> rules.stream().noneMatch(one::isMetBy));
      for (var member :
          wider.isEmpty() ? List.<MemberAddresses.Entry>of() : placement.allMembers().toList()) {
        for (var port : member.portsIn(firewalls.ports())) {
          boolean attached = hasOwn.test(port);
          // If both Services have the port open already, the other Service reports the clash.
          if (port.isIn(group.orElseThrow().id()) && (lacksRule || !attached)) {
            nodes.add(member.node().name());
            blocks |= attached;
            problem = Optional.of(names -> problem(wider.getFirst(), peer, names));
          }
        }
      }
    }
    // Members on Nodes that have the owner's security group serve, so they stay.
    var without = new TreeSet<>(nodes);
    for (var member : placement.allMembers().toList()) {
      if (member.portsIn(firewalls.ports()).stream().anyMatch(hasOwn)) {
        without.remove(member.node().name());
      }
    }
    return new Clash(
        problem.map(worded -> worded.apply(Phrases.atMost(NAMES_SHOWN, List.copyOf(nodes)))),
        blocks ? without : nodes,
        blocks);
  }

  private Stream<Cluster.Peer> neighbours() {
    return input
        .peers()
        .filter(peer -> !peer.sharing().ranges().isEmpty())
        .filter(peer -> peer.sharing().pods() || input.members().arePods());
  }

  /** Behind a proxy the listener has the ranges, and the group admits only the member subnet. */
  private static boolean widens(Admission wanted, SecurityGroup group, Cluster.Peer peer) {
    var sources =
        group.securityGroupRules().stream()
            .filter(rule -> rule.opens(wanted.protocol(), wanted.port()))
            .map(SecurityGroup.Rule::source)
            .toList();
    return !wanted.source().isWithin(Cidr.merged(sources.stream()))
        && sources.stream().noneMatch(Cidr::isEverything)
        && peer.sharing().ranges().stream()
            .filter(_ -> !sources.isEmpty())
            .flatMap(text -> Stream.of(text.split("[,\\s]+")))
            .flatMap(text -> Cidr.parse(text).stream())
            .anyMatch(sources::contains);
  }

  private Problem problem(Admission wanted, Cluster.Peer peer, String nodes) {
    return new Problem(
        Reason.LOAD_BALANCER_WOULD_OPEN_ANOTHER,
        "On %s, %s/%d also serves %s, whose source ranges this Service's rule would undo. So it was not opened there."
            .formatted(nodes, wanted.protocol(), wanted.port(), input.describe(peer)),
        "Have the pods listen on another port, keep them on other Nodes, or remove the annotation members.");
  }
}
