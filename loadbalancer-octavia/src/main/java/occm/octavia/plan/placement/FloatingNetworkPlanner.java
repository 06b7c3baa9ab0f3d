package occm.octavia.plan.placement;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.SubnetPattern;
import occm.octavia.model.observed.Answers;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.Vip;
import occm.openstack.network.Network;
import occm.openstack.network.Subnet;

/** Chooses the network and the subnets of a floating IP. */
record FloatingNetworkPlanner(Vip.Floating settings, Answers answers, List<Problem> errors) {
  /** Unless a floating IP is {@code needed}, the network is detected only to check a pattern. */
  Optional<Placement.Floating> plan(List<Subnet> vipSubnets, boolean needed) {
    if (!settings.subnetId().isEmpty()) {
      return onNamedSubnet();
    }
    var pattern = settings.pattern();
    var network = Optional.of(settings.networkId()).filter(id -> !id.isEmpty());
    if (network.isEmpty() && (needed || pattern.isPresent())) {
      network = detect(vipSubnets);
    }
    return network.map(
        id ->
            new Placement.Floating(
                id, pattern.isEmpty() ? List.of() : matching(pattern.get(), id)));
  }

  private Optional<Placement.Floating> onNamedSubnet() {
    var found = answers.requireSubnet(settings.subnetId(), "floating-subnet-id", errors);
    if (found.isEmpty()) {
      return Optional.empty();
    }
    var subnet = found.get();
    var networkId = settings.networkId().isEmpty() ? subnet.networkId() : settings.networkId();
    if (!subnet.networkId().equals(networkId)) {
      errors.add(
          new Problem(
              Reason.INVALID_SETTING,
              "floating-subnet-id is \"%s\", which is not on the floating network %s."
                  .formatted(subnet.id(), networkId),
              "Choose one of that network's subnets, or set floating-network-id to %s."
                  .formatted(subnet.networkId())));
    }
    return Optional.of(new Placement.Floating(networkId, List.of(subnet)));
  }

  private List<Subnet> matching(SubnetPattern pattern, String networkId) {
    var visible = answers.subnetsOf(networkId);
    var matching = visible.stream().filter(pattern::matches).toList();
    if (matching.isEmpty()) {
      errors.add(
          new Problem(
              Reason.INVALID_SETTING,
              "floating-subnet and floating-subnet-tags ask for \"%s\", which no subnet of network %s matches."
                  .formatted(pattern, networkId),
              visible.isEmpty()
                  ? "The project can see none of its subnets, so remove them."
                  : "It has: " + visible.stream().map(Subnet::name).collect(joining(", ")) + "."));
    }
    return matching;
  }

  /** The VIP router's network, else any external one, as another project's router is hidden. */
  private Optional<String> detect(List<Subnet> vipSubnets) {
    if (!answers.get(new Lookup.HasRouters())) {
      return Optional.empty();
    }
    for (var subnet : vipSubnets) {
      var gateway = answers.get(new Lookup.GatewayNetwork(subnet.id()));
      if (gateway.isPresent()) {
        return gateway;
      }
    }
    var external = answers.get(new Lookup.ExternalNetworks());
    return external.stream().filter(this::mayHaveIpv4).map(Network::id).findFirst();
  }

  /** The project may be unable to read an external network's subnets. */
  private boolean mayHaveIpv4(Network network) {
    var ipv6 =
        answers.subnetsOf(network.id()).stream()
            .filter(subnet -> Addresses.familyOf(subnet.cidr()) == IpFamily.IPV6)
            .map(Subnet::id)
            .toList();
    return !ipv6.containsAll(network.subnets());
  }
}
