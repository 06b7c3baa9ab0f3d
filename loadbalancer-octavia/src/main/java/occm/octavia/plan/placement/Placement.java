package occm.octavia.plan.placement;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.octavia.model.Addresses;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.Subnet;

/**
 * Where the VIPs, members and floating IP go. Fields that this plan does not need are empty.
 *
 * @param vipSubnetIds one for each new VIP. The first may be empty, to leave it to Octavia
 * @param vipSubnets the subnets from which a new VIP may come
 * @param taken the addresses in use, among those that the VIP may need
 * @param members for each family that a pool has, the Service's first one first
 * @param floating empty if the project can see no external network
 * @param statelessPortIds the members' ports that have stateless security groups, if any port lacks
 *     the owner's
 */
public record Placement(
    List<String> vipSubnetIds,
    List<Subnet> vipSubnets,
    Set<String> taken,
    List<MemberAddresses> members,
    Optional<Floating> floating,
    Set<String> statelessPortIds,
    PodAddressValidator.Refused refusedPods,
    RangeVerdict ranges) {

  /**
   * Where the load balancer reaches the Nodes.
   *
   * @param id empty to leave it to Octavia, which takes the VIP's
   * @param ranges several while Octavia has yet to choose the VIP's subnet
   */
  public record MemberSubnet(String id, List<Cidr> ranges) {
    boolean contains(String address) {
      return isWithin(ranges, address);
    }
  }

  /** The subnets to try in turn. An empty list allows any subnet of the network. */
  public record Floating(String networkId, List<Subnet> subnets) {
    public boolean admits(FloatingIp ip) {
      return ip.floatingNetworkId().equals(networkId)
          && (subnets.isEmpty() || isWithin(rangesOf(subnets), ip.floatingIpAddress()));
    }
  }

  /** Leaves out the Nodes that the verdict closes to the owner. */
  public Placement with(RangeVerdict verdict) {
    var open = members.stream().map(family -> family.without(verdict.closedNodes())).toList();
    return new Placement(
        vipSubnetIds, vipSubnets, taken, open, floating, statelessPortIds, refusedPods, verdict);
  }

  /** Whether a Node or a pod must not be a member, though the spec lists it. */
  public boolean withholds(MemberTarget target) {
    return refusedPods.targets().contains(target)
        || ranges.withheld().contains(target)
        || ranges.closedNodes().contains(target.node());
  }

  public List<Cidr> vipRanges() {
    return rangesOf(vipSubnets);
  }

  /** The subnets that a new VIP could end up on. The empty ID stands for any. */
  public List<String> possibleVipSubnetIds() {
    return !vipSubnetIds.getFirst().isEmpty() || vipSubnets.isEmpty()
        ? vipSubnetIds
        : vipSubnets.stream().map(Subnet::id).toList();
  }

  public boolean canHaveVip(String address) {
    return isWithin(vipRanges(), address) && !taken.contains(Addresses.canonical(address));
  }

  /** The security group's rules cannot be written until the member subnet is known. */
  public boolean isMemberSubnetKnown() {
    return members.stream().allMatch(family -> family.subnet().ranges().size() == 1);
  }

  public Stream<MemberAddresses.Entry> allMembers() {
    return members.stream().flatMap(family -> family.all().stream());
  }

  public List<Cidr> memberRanges(List<IpFamily> families) {
    return members.stream()
        .filter(one -> families.contains(one.family()))
        .flatMap(one -> one.subnet().ranges().stream())
        .toList();
  }

  static List<Cidr> rangesOf(List<Subnet> subnets) {
    return subnets.stream().flatMap(subnet -> subnet.range().stream()).toList();
  }

  static boolean isWithin(List<Cidr> ranges, String address) {
    return Ip.parse(address)
        .filter(ip -> ranges.stream().anyMatch(range -> range.contains(ip)))
        .isPresent();
  }

  /** Why no listener may be opened or floating IP attached: a restriction would not hold. */
  public Optional<Problem> whyNotOpen(PlanInput input) {
    return ranges
        .unenforced()
        .filter(_ -> !input.settings().allowUnenforcedRanges())
        .or(ranges::opensAnother)
        .or(() -> input.request().misspeltRestriction())
        .or(new InvitationValidator(input)::ofSettledGuest);
  }
}
