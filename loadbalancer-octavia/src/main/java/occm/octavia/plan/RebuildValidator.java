package occm.octavia.plan;

import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.ownership.Claim;
import occm.openstack.network.FloatingIp;

/**
 * Reports what a spec asks for that only a new load balancer could have, or only its host could
 * give it.
 */
record RebuildValidator(PlanInput input, Placement placement, Draft draft, Claim claim) {
  void check() {
    var root = claim.loadBalancer();
    var spec = input.spec();
    if (claim.isHost()) {
      checkPlace();
    } else {
      checkGuest();
    }
    boolean ownProvider =
        spec.options().providerAnnotated() || (claim.isHost() && TagEditor.hasOwnProvider(root));
    if (ownProvider && !Capabilities.isSameProvider(spec.provider(), root.provider())) {
      report("lb-provider", spec.provider(), root.provider());
    }
    if (spec.members().families().size() > spec.vips().size()) {
      report("dual-stack", "an address of each family", "only " + input.vip().family());
    }
  }

  private void checkPlace() {
    var root = claim.loadBalancer();
    var spec = input.spec();
    var vip = input.vip();
    boolean byPort = !vip.portId().isEmpty();
    report("port-id", vip.portId(), root.vipPortId());
    if (!byPort && root.vipSubnetIds().stream().noneMatch(vip.subnetId()::equalsIgnoreCase)) {
      report("subnet-id", vip.subnetId(), root.vipSubnetId());
    }
    report("network-id", byPort ? "" : vip.networkId(), root.vipNetworkId());
    report("flavor-id", input.can(Feature.FLAVORS) ? spec.flavorId() : "", root.flavorId());
    report(
        "availability-zone", input.can(Feature.ZONES) ? spec.zone() : "", root.availabilityZone());
    var floating = input.observed().floatingIpOn(root).map(FloatingIp::floatingIpAddress);
    if (vip.pinnedAddress().isEmpty()
        && (floating.isPresent() || vip.internal() || placement.floating().isEmpty())) {
      report(
          "spec.loadBalancerIP",
          vip.requested().orElse(""),
          floating.orElse(Addresses.canonical(input.vipAddressOf(root))));
    }
    for (var other : spec.vips().subList(1, spec.vips().size())) {
      report(
          "spec.loadBalancerIP",
          other.requested().orElse(""),
          Addresses.canonical(Addresses.vipOf(root, other.family()).orElseThrow()));
    }
  }

  private void checkGuest() {
    var spec = input.spec();
    if (!spec.tags().isEmpty()) {
      draft.unapplied(Problems.guestTags());
    }
    if (spec.options().deletionProtection()) {
      draft.unapplied(Problems.onlyForHost("deletion-protection"));
    }
    var address =
        input.observed().floatingIpOn(claim.loadBalancer()).map(FloatingIp::floatingIpAddress);
    if (input.vip().pinnedAddress().isPresent() && !input.vip().pinnedAddress().equals(address)) {
      draft.unapplied(Problems.onlyForHost("floating-ip"));
    }
  }

  private void report(String setting, String wanted, String actual) {
    if (!wanted.isEmpty() && !wanted.equalsIgnoreCase(actual)) {
      draft.unapplied(Problems.needsRecreate(claim.loadBalancer(), setting, wanted, actual));
    }
  }
}
