package occm.octavia.plan.placement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.Phrases;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.spec.Endpoint;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.network.Port;

/** The Nodes behind an owner's pools, each with its member address in one IP family. */
public record MemberAddresses(
    IpFamily family,
    Placement.MemberSubnet subnet,
    List<Entry> all,
    Optional<Problem> warning,
    Optional<Problem> misplaced) {
  public record Entry(Endpoint node, String address, String subnetId) {
    /** The Node's ports through which the load balancer reaches it. */
    public List<Port> portsIn(PortView ports) {
      Predicate<String> fits = found -> subnetId.isEmpty() || subnetId.equals(found);
      return ports.of(node).stream()
          .filter(port -> PortView.subnetOf(port, address).filter(fits).isPresent())
          .toList();
    }
  }

  static MemberAddresses of(PlanInput input, IpFamily family, Placement.MemberSubnet subnet) {
    var wanted = input.members();
    var subnetInUse = new HashMap<String, String>();
    for (var member : input.staying().map(Claim::members).orElse(List.of())) {
      subnetInUse.putIfAbsent(Addresses.canonical(member.address()), member.subnetId());
    }
    // No eligible Node is most likely a mistake, so existing members stay.
    boolean keepExisting = wanted.noneEligible().isPresent();
    var byAddress = new LinkedHashMap<String, Entry>();
    var misplaced = new ArrayList<String>();
    for (var node : wanted.endpoints()) {
      var addresses = node.addresses(family);
      var inUse = addresses.stream().filter(subnetInUse::containsKey).findFirst();
      if (addresses.isEmpty() || (keepExisting && inUse.isEmpty())) {
        continue;
      }
      var onSubnet =
          addresses.size() == 1
              ? Optional.<String>empty()
              : addresses.stream().filter(subnet::contains).findFirst();
      var preferred = onSubnet.orElse(addresses.getFirst());
      // Moving a member to another address or subnet would cut its connections.
      var address =
          onSubnet.isEmpty() || subnetInUse.containsKey(preferred)
              ? preferred
              : inUse.orElse(preferred);
      var subnetId = subnetInUse.getOrDefault(address, subnet.id());
      boolean onOtherSubnet = !subnetId.isEmpty() && !subnetId.equals(subnet.id());
      if (!address.equals(preferred) || (onOtherSubnet && !wanted.subnetId().isEmpty())) {
        misplaced.add(node.name());
      }
      byAddress.putIfAbsent(address, new Entry(node, address, subnetId));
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

  MemberAddresses without(Set<String> nodes) {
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
