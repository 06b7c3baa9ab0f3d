package occm.octavia.plan.placement;

import java.util.LinkedHashSet;
import java.util.List;
import occm.core.net.Cidr;
import occm.core.net.IpFamily;
import occm.octavia.model.Addresses;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.network.Subnet;

/**
 * Where an amphora's traffic and probes come from. An amphora has a link to the subnet of each VIP
 * and each member, and reaches any other address through the VIP's gateway.
 */
public record Senders(PlanInput input, Placement placement) {
  /** The ranges that traffic to any of the Nodes, or to their pods, may come from. */
  public List<Cidr> of(List<IpFamily> families) {
    var all = new LinkedHashSet<>(placement.memberRanges(families));
    for (var members : placement.members()) {
      if (families.contains(members.family())) {
        members.onePerRoute().forEach(entry -> all.addAll(to(entry, members)));
      }
      if (input.members().arePods() && families.contains(members.family())) {
        all.addAll(ofVips(members.family()));
      }
    }
    return List.copyOf(all);
  }

  public List<Cidr> to(MemberAddresses.Entry entry, MemberAddresses members) {
    var named =
        entry.subnetId().isEmpty() || entry.subnetId().equals(members.subnet().id())
            ? members.subnet().ranges()
            : Placement.rangesOf(input.answers().subnet(entry.subnetId()).stream().toList());
    var all = new LinkedHashSet<>(named);
    if (input.members().arePods() || !Placement.isWithin(named, entry.address())) {
      all.addAll(ofVips(members.family()));
      // A member that names the Node's own subnet gives the amphora a link to it.
      if (!entry.homeSubnetId().isEmpty()
          && members.all().stream()
              .anyMatch(other -> other.subnetId().equals(entry.homeSubnetId()))) {
        input.answers().subnet(entry.homeSubnetId()).flatMap(Subnet::range).ifPresent(all::add);
      }
    }
    all.removeIf(range -> range.family() != members.family());
    return List.copyOf(all);
  }

  /** The subnets of the VIPs, whether the load balancer exists or not. */
  public List<Subnet> vipSubnets(IpFamily family) {
    var existing =
        input
            .stayingLoadBalancer()
            .filter(Addresses::isDualStack)
            .map(
                root ->
                    root.vipSubnetIds().stream()
                        .flatMap(id -> input.answers().subnet(id).stream())
                        .toList());
    return existing.orElse(placement.vipSubnets()).stream()
        .filter(subnet -> VipSubnetPlanner.isOf(subnet, family))
        .toList();
  }

  private List<Cidr> ofVips(IpFamily family) {
    return Placement.rangesOf(vipSubnets(family));
  }
}
