package occm.octavia.plan.placement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities;
import occm.octavia.model.Phrases;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.spec.Endpoint;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.network.Port;
import occm.openstack.octavia.Member;

/** The Nodes behind an owner's pools, each with its member address in one IP family. */
public record MemberAddresses(
    IpFamily family,
    Placement.MemberSubnet subnet,
    List<Entry> all,
    Optional<Problem> warning,
    Optional<Problem> misplaced) {
  /**
   * @param subnetId the subnet that the member names
   * @param homeSubnetId the subnet that has the address; empty if no port is known
   */
  public record Entry(Endpoint node, String address, String subnetId, String homeSubnetId) {
    private boolean hasRouteOf(Entry other) {
      return subnetId.equals(other.subnetId) && homeSubnetId.equals(other.homeSubnetId);
    }

    /** The Node's ports through which the load balancer reaches it. */
    public List<Port> portsIn(PortView ports) {
      var found = new ArrayList<Port>(1);
      for (var port : ports.of(node)) {
        if (homeSubnetId.equals(PortView.subnetOf(port, address).orElse(null))) {
          found.add(port);
        }
      }
      return found;
    }
  }

  /** Whether the amphora has no address of a member's family, as under a subnet of the other. */
  public static Predicate<Member> strandedIn(PlanInput input) {
    var root =
        input
            .stayingLoadBalancer()
            .filter(_ -> input.can(Capabilities.Feature.SENDS_FROM_ITS_SUBNETS));
    var withoutVip =
        Stream.of(IpFamily.values())
            .filter(
                family -> root.filter(one -> Addresses.vipOf(one, family).isEmpty()).isPresent())
            .toList();
    return member -> {
      var family = Addresses.familyOf(member.address());
      return withoutVip.contains(family)
          && (member.subnetId().isEmpty()
              || input
                  .answers()
                  .subnet(member.subnetId())
                  .filter(one -> !VipSubnetPlanner.isOf(one, family))
                  .isPresent());
    };
  }

  static MemberAddresses of(PlanInput input, IpFamily family, Placement.MemberSubnet subnet) {
    var wanted = input.members();
    var subnetInUse = HashMap.<String, String>newHashMap(wanted.endpoints().size());
    var stranded = strandedIn(input);
    for (var member : input.staying().map(Claim::members).orElse(List.of())) {
      if (!stranded.test(member)) {
        subnetInUse.putIfAbsent(Addresses.canonical(member.address()), member.subnetId());
      }
    }
    // No eligible Node is most likely a mistake, so existing members stay.
    boolean keepExisting = wanted.noneEligible().isPresent();
    var byAddress = LinkedHashMap.<String, Entry>newLinkedHashMap(wanted.endpoints().size());
    var misplaced = new ArrayList<String>();
    var ports = input.nodePorts();
    // A link to another subnet changes where an amphora's traffic comes from, which only a managed
    // group can follow.
    boolean goesHome =
        input.settings().manageGroups() || input.can(Capabilities.Feature.PROBES_BY_PORT);
    Predicate<String> isInUse = subnetInUse::containsKey;
    for (var node : wanted.endpoints()) {
      var addresses = node.addresses(family);
      var inUse = first(addresses, isInUse);
      if (addresses.isEmpty() || (keepExisting && inUse.isEmpty())) {
        continue;
      }
      var onSubnet =
          addresses.size() == 1 ? Optional.<String>empty() : first(addresses, subnet::contains);
      var preferred = onSubnet.orElse(addresses.getFirst());
      // Moving a member to another address or subnet would cut its connections.
      var address =
          onSubnet.isEmpty() || subnetInUse.containsKey(preferred)
              ? preferred
              : inUse.orElse(preferred);
      var homes = ports.subnetsOf(node, address);
      var home =
          homes.contains(subnet.id()) ? subnet.id() : homes.isEmpty() ? "" : homes.getFirst();
      boolean isAway =
          goesHome
              && !home.isEmpty()
              && !home.equals(subnet.id())
              && subnet.ranges().size() == 1
              && !subnet.contains(address);
      var subnetId = subnetInUse.getOrDefault(address, isAway ? home : subnet.id());
      boolean onOtherSubnet =
          !subnetId.isEmpty()
              && !subnetId.equals(subnet.id())
              && !(isAway && subnetId.equals(home));
      if (!address.equals(preferred)
          || (onOtherSubnet && wanted.subnetId().equals(subnet.id()) && !subnet.id().isEmpty())) {
        misplaced.add(node.name());
      }
      byAddress.putIfAbsent(address, new Entry(node, address, subnetId, home));
    }
    var warning =
        byAddress.isEmpty() && !wanted.arePods() && !keepExisting
            ? Optional.of(noMembers(input, family))
            : wanted.noneEligible();
    return new MemberAddresses(
        family,
        subnet,
        List.copyOf(byAddress.values()),
        warning,
        left(misplaced).filter(_ -> warning.isEmpty()));
  }

  /** This runs for each Node of each plan, where a stream would cost more than all else. */
  private static Optional<String> first(List<String> addresses, Predicate<String> wanted) {
    for (var address : addresses) {
      if (wanted.test(address)) {
        return Optional.of(address);
      }
    }
    return Optional.empty();
  }

  /** The first entry for each pair of a named subnet and a home subnet. There are few pairs. */
  public List<Entry> onePerRoute() {
    var found = new ArrayList<Entry>();
    for (var entry : all) {
      if ((found.isEmpty() || !entry.hasRouteOf(found.getLast()))
          && found.stream().noneMatch(entry::hasRouteOf)) {
        found.add(entry);
      }
    }
    return found;
  }

  MemberAddresses without(Set<String> nodes) {
    if (nodes.isEmpty()) {
      return this;
    }
    var others = all.stream().filter(entry -> !nodes.contains(entry.node().name())).toList();
    return new MemberAddresses(family, subnet, others, warning, misplaced);
  }

  public void report(Draft draft) {
    warning.ifPresent(draft.warnings::add);
    misplaced.ifPresent(draft::unapplied);
  }

  private static Problem noMembers(PlanInput input, IpFamily family) {
    var selector = input.members().selector();
    var matches = selector.isEmpty() ? "" : "both matches node-selector \"" + selector + "\" and ";
    return new Problem(
        Reason.LOAD_BALANCER_WITHOUT_MEMBERS,
        "No Node %shas an %s address.".formatted(matches, family),
        "");
  }

  private static Optional<Problem> left(List<String> misplaced) {
    if (misplaced.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Problem(
            Reason.LOAD_BALANCER_MEMBERS_LEFT,
            "The member of %s is not on the member subnet. It was left, since moving it would cut its connections."
                .formatted(Phrases.firstOf(misplaced)),
            "To move one, delete it in Octavia; to move all, use loadbalancer.openstack.org/recreate."));
  }
}
