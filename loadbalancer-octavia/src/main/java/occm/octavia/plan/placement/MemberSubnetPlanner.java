package occm.octavia.plan.placement;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.octavia.model.Addresses;
import occm.octavia.model.observed.Lookup;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.network.Subnet;
import occm.openstack.octavia.Member;

/** Finds the subnet on which the load balancer reaches the Nodes. */
record MemberSubnetPlanner(PlanInput input, List<Problem> errors) {
  /** The configured subnet, else the existing members' subnet, else the Nodes' subnet. */
  Optional<Subnet> plan(IpFamily family) {
    Predicate<Subnet> fits = subnet -> VipSubnetPlanner.isOf(subnet, family);
    var id = input.members().subnetId();
    // An invalid setting, such as an unknown class, may be the one that should name the subnet.
    if (!id.isEmpty() && input.request().errors().isEmpty()) {
      var setting = id.equals(input.vip().subnetId()) ? "subnet-id" : "member-subnet-id";
      var named = input.answers().requireSubnet(id, setting, errors).filter(fits);
      if (named.isPresent()) {
        return named;
      }
    }
    var members =
        input.target().map(Claim::members).orElse(List.of()).stream()
            .filter(member -> Addresses.familyOf(member.address()) == family);
    // Without a subnet a member gets the first VIP's, which suits only the VIP's family.
    boolean vipsWillDo =
        !input.vip().networkId().isEmpty() && input.spec().vipFamilies().equals(List.of(family));
    return commonest(members.map(Member::subnetId))
        .flatMap(input.answers()::subnet)
        .filter(fits)
        .or(
            () ->
                vipsWillDo
                    ? Optional.empty()
                    : subnetOfNodes(family).flatMap(input.answers()::subnet));
  }

  Optional<String> subnetOfNodes(IpFamily family) {
    var selected = input.members().endpoints();
    var nodes = selected.isEmpty() ? input.nodes() : selected;
    var ports = input.ask(new Lookup.ServerPorts());
    return commonest(
        nodes.stream().flatMap(node -> ports.subnetsOf(node, node.addresses(family)).limit(1)));
  }

  /** Ties go to the lowest ID, so that every reconcile agrees. */
  private static Optional<String> commonest(Stream<String> ids) {
    var counts =
        ids.filter(id -> !id.isEmpty())
            .collect(groupingBy(id -> id, TreeMap::new, Collectors.counting()));
    return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
  }
}
