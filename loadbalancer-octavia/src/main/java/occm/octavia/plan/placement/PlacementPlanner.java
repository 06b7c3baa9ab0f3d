package occm.octavia.plan.placement;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.net.Ip;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.octavia.model.Addresses;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.observed.PortView;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.network.Port;
import occm.openstack.network.SecurityGroup;
import occm.openstack.network.Subnet;
import occm.openstack.octavia.LoadBalancer;

/** Resolves the settings that name cloud resources, and detects the subnets that are not set. */
public record PlacementPlanner(PlanInput input, List<Problem> errors) {
  public Placement plan() {
    var existing = input.target().map(Claim::loadBalancer);
    boolean creating = input.staying().isEmpty();
    var vipSubnets = new VipSubnetPlanner(input, errors).plan();
    var members = members(vipSubnets);

    var floating = floating(vipSubnets, creating ? Optional.empty() : existing);
    boolean wantsAddress =
        creating
            && (input.status().isPublished()
                || existing.isPresent()
                || input.saved().move().isPresent()
                || input.spec().vips().stream().anyMatch(vip -> vip.requested().isPresent()));
    return new Placement(
        vipSubnetIds(vipSubnets, creating),
        vipSubnets,
        wantsAddress ? takenAddresses(vipSubnets, existing) : Set.of(),
        members,
        floating,
        statelessPortIds(members),
        new PodAddressValidator(input).check(),
        RangeVerdict.ENFORCED);
  }

  private List<String> vipSubnetIds(List<Subnet> subnets, boolean creating) {
    var vip = input.vip();
    if (creating && input.spec().isDualStack() && subnets.size() == 2) {
      return subnets.stream().map(Subnet::id).toList();
    }
    // Without a subnet, Octavia refuses a dual-stack port and picks IPv4 on a dual-stack network.
    boolean byPort = !vip.portId().isEmpty();
    boolean detected =
        creating
            && !subnets.isEmpty()
            && ((byPort || vip.networkId().isEmpty())
                ? subnets.size() == 1
                : vip.family() == IpFamily.IPV6);
    return List.of(detected ? subnets.getFirst().id() : byPort ? "" : vip.subnetId());
  }

  private List<MemberAddresses> members(List<Subnet> vipSubnets) {
    var used =
        input.listeners().stream()
            .flatMap(listener -> input.memberFamilies(listener.key()).stream());
    var all = new ArrayList<MemberAddresses>();
    for (var family :
        Stream.concat(Stream.of(input.members().family()), used).distinct().toList()) {
      var ofVip = new ArrayList<>(vipSubnets);
      ofVip.removeIf(one -> input.spec().isDualStack() && !VipSubnetPlanner.isOf(one, family));
      var found = new MemberSubnetPlanner(input, errors).plan(family);
      var ranges = Placement.rangesOf(found.map(List::of).orElse(ofVip));
      var subnet = new Placement.MemberSubnet(found.map(Subnet::id).orElse(""), ranges);
      all.add(MemberAddresses.of(input, family, subnet));
    }
    return List.copyOf(all);
  }

  private Optional<Placement.Floating> floating(
      List<Subnet> vipSubnets, Optional<LoadBalancer> staying) {
    var vip = input.vip();
    if (!vip.wantsFloatingIp() || !input.target().map(Claim::isHost).orElse(true)) {
      return Optional.empty();
    }
    boolean needed =
        staying.flatMap(input.observed()::floatingIpOn).isEmpty()
            || vip.pinnedAddress()
                .filter(address -> input.observed().floatingIpAt(address).isEmpty())
                .isPresent();
    // A serving floating IP is only compared with the settings, so a bad setting is no error.
    return new FloatingNetworkPlanner(
            vip.floating(), input.answers(), needed ? errors : new ArrayList<>())
        .plan(vipSubnets, needed);
  }

  /** A port cannot mix stateful and stateless groups, so checking one group is enough. */
  private Set<String> statelessPortIds(List<MemberAddresses> members) {
    var own = input.observed().groups().stream().map(SecurityGroup::id).toList();
    if (!input.settings().manageGroups()) {
      return Set.of();
    }
    var lacking = input.ports().lacking(own.isEmpty() ? "" : own.getFirst());
    return members.stream()
        .flatMap(family -> family.all().stream())
        .filter(member -> lacking.test(member.node()))
        .flatMap(member -> input.ports().of(member.node()).stream())
        .filter(port -> !port.securityGroups().isEmpty() && own.stream().noneMatch(port::isIn))
        .filter(port -> input.ask(new Lookup.IsStatelessGroup(port.securityGroups().getFirst())))
        .map(Port::id)
        .collect(toSet());
  }

  /** Every address on an autoconfigured subnet counts as taken, since a port cannot choose it. */
  private Set<String> takenAddresses(List<Subnet> subnets, Optional<LoadBalancer> replaced) {
    var ownPorts = List.of(replaced.map(LoadBalancer::vipPortId).orElse(""), input.vip().portId());
    var ownAddresses = replaced.map(LoadBalancer::vipAddresses).orElse(List.of());
    var networkIds = subnets.stream().map(Subnet::networkId).toList();
    var wanted =
        Stream.of(
                input.spec().vips().stream().flatMap(vip -> vip.requested().stream()),
                input.request().knownAddresses().stream(),
                input.saved().move().stream().flatMap(move -> move.oldVips().stream()),
                ownAddresses.stream())
            .flatMap(some -> some)
            .filter(address -> Placement.isWithin(Placement.rangesOf(subnets), address))
            .map(Addresses::canonical)
            .distinct()
            .toList();
    var autoconfigured =
        Placement.rangesOf(
            subnets.stream()
                .filter(subnet -> subnet.isAutoconfigured() && input.vip().portId().isEmpty())
                .toList());
    // On ovn, an additional VIP has its own port.
    var ips = wanted.stream().flatMap(address -> Ip.parse(address).stream()).collect(toSet());
    var onOtherPorts =
        input.ask(new Lookup.PortsAt(networkIds, ips)).stream()
            .filter(port -> !ownPorts.contains(port.id()))
            .flatMap(PortView::addressesOf)
            .filter(
                address -> ownAddresses.stream().noneMatch(own -> Addresses.same(own, address)));
    return Stream.concat(
            onOtherPorts,
            wanted.stream().filter(address -> Placement.isWithin(autoconfigured, address)))
        .collect(toSet());
  }
}
