package occm.octavia.plan.placement;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import occm.core.net.Ip;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.observed.Answers;
import occm.octavia.model.observed.Lookup;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.network.Port;
import occm.openstack.network.Subnet;

/** Finds the subnets of the VIPs. */
record VipSubnetPlanner(PlanInput input, List<Problem> errors) {
  /**
   * The existing VIP's subnet, or the candidates for a new VIP. A new dual-stack load balancer gets
   * the IPv4 subnet and then the IPv6 subnet.
   */
  List<Subnet> plan() {
    var existing = input.stayingLoadBalancer();
    if (existing.isPresent()) {
      var root = existing.get();
      var id = root.vipSubnetIds().get(root.vipAddresses().indexOf(input.vipAddressOf(root)));
      return input.answers().subnet(id).stream().toList();
    }
    var named = named();
    return input.spec().isDualStack() && !named.isEmpty() ? oneOfEachFamily(named) : named;
  }

  private List<Subnet> named() {
    var vip = input.vip();
    if (!vip.portId().isEmpty()) {
      var port = input.ask(new Lookup.PortById(vip.portId()));
      if (port.isEmpty()) {
        errors.add(Answers.notFound("port", vip.portId(), "port-id"));
      }
      var fixedIps = port.map(Port::fixedIps).orElse(List.of());
      return ofServiceFamily(
          fixedIps.stream().flatMap(ip -> input.answers().subnet(ip.subnetId()).stream()));
    }
    if (!vip.subnetId().isEmpty()) {
      return input.answers().requireSubnet(vip.subnetId(), "subnet-id", errors).stream().toList();
    }
    if (!vip.networkId().isEmpty()) {
      return ofServiceFamily(input.answers().subnetsOf(vip.networkId()).stream());
    }
    var family = input.members().family();
    var detected =
        new MemberSubnetPlanner(input, errors)
            .subnetOfNodes(family)
            .flatMap(input.answers()::subnet);
    if (detected.isEmpty() && input.members().noneEligible().isEmpty()) {
      errors.add(
          new Problem(
              Reason.SUBNET_UNKNOWN,
              "No Node has an %s address on a Neutron port, so the subnet cannot be detected."
                  .formatted(family),
              "Wait until a Node is initialised, or set subnet-id."));
    }
    return detected.stream().toList();
  }

  /** Octavia needs all VIPs on one network. The requested or Node addresses pick the subnet. */
  private List<Subnet> oneOfEachFamily(List<Subnet> named) {
    var networkId = named.getFirst().networkId();
    var chosen = new ArrayList<Subnet>();
    for (var vip : input.spec().vips()) {
      var pool =
          named.stream().anyMatch(subnet -> isOf(subnet, vip.family()))
              ? named
              : input.answers().subnetsOf(networkId);
      var candidates = pool.stream().filter(subnet -> isOf(subnet, vip.family())).toList();
      var nodes =
          input.members().endpoints().stream()
              .flatMap(node -> node.addresses(vip.family()).stream());
      var best =
          Stream.concat(vip.requested().stream(), nodes)
              .flatMap(address -> Ip.parse(address).stream())
              .flatMap(ip -> candidates.stream().filter(subnet -> subnet.contains(ip)));
      Stream.concat(best, candidates.stream()).findFirst().ifPresent(chosen::add);
      if (candidates.isEmpty()) {
        errors.add(
            new Problem(
                Reason.INVALID_SETTING,
                "dual-stack needs an %s subnet on network %s, which has none."
                    .formatted(vip.family(), networkId),
                "Add one, choose another network with subnet-id, or remove dual-stack."));
      }
    }
    return chosen;
  }

  /** The subnets of the Service's family, or all subnets if none matches. */
  private List<Subnet> ofServiceFamily(Stream<Subnet> subnets) {
    var all = subnets.toList();
    var matching = all.stream().filter(subnet -> isOf(subnet, input.members().family())).toList();
    return matching.isEmpty() ? all : matching;
  }

  static boolean isOf(Subnet subnet, IpFamily family) {
    return Addresses.familyOf(subnet.cidr()) == family;
  }
}
