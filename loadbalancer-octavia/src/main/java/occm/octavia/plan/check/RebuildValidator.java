package occm.octavia.plan.check;

import java.util.ArrayList;
import java.util.List;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.RebuildAdvice;
import occm.octavia.plan.draft.TagEditor;
import occm.octavia.plan.placement.Placement;
import occm.openstack.network.FloatingIp;

/** Finds settings that need a new load balancer, or that only the host can apply. */
public record RebuildValidator(PlanInput input, Placement placement, Claim claim) {
  record Difference(String setting, String wanted, String actual) {}

  public void check(Draft draft) {
    if (!claim.isHost()) {
      checkGuest(draft);
    }
    for (var one : differences()) {
      draft.unapplied(
          claim.isHost()
              ? RebuildAdvice.needsRecreate(
                  claim.loadBalancer(), one.setting(), one.wanted(), one.actual())
              : onlyForHost(one.setting()));
    }
  }

  public boolean isAsAsked() {
    return differences().isEmpty();
  }

  /** A guest that names a load balancer by ID accepts that load balancer's location. */
  List<Difference> differences() {
    var root = claim.loadBalancer();
    var spec = input.spec();
    var all = new ArrayList<Difference>();
    if (claim.isHost() || input.group().isPresent()) {
      all.addAll(inPlace());
    }
    boolean ownProvider =
        spec.offer().annotated() || (claim.isHost() && TagEditor.hasOwnProvider(root));
    if (ownProvider && !Capabilities.isSameProvider(spec.provider(), root.provider())) {
      all.add(new Difference("lb-provider", spec.provider(), root.provider()));
    }
    if (spec.members().families().size() > spec.vips().size()) {
      all.add(
          new Difference(
              "dual-stack", "an address of each family", "only " + input.vip().family()));
    }
    return all.stream()
        .filter(one -> !one.wanted().isEmpty() && !one.wanted().equalsIgnoreCase(one.actual()))
        .toList();
  }

  private List<Difference> inPlace() {
    var root = claim.loadBalancer();
    var spec = input.spec();
    var vip = input.vip();
    var all = new ArrayList<>(List.of(new Difference("port-id", vip.portId(), root.vipPortId())));
    boolean byPort = !vip.portId().isEmpty();
    if (!byPort && root.vipSubnetIds().stream().noneMatch(vip.subnetId()::equalsIgnoreCase)) {
      all.add(new Difference("subnet-id", vip.subnetId(), root.vipSubnetId()));
    }
    all.add(new Difference("network-id", byPort ? "" : vip.networkId(), root.vipNetworkId()));
    all.add(new Difference("flavor-id", input.flavorId(), root.flavorId()));
    all.add(new Difference("availability-zone", input.zone(), root.availabilityZone()));
    var floating = input.observed().floatingIpOn(root).map(FloatingIp::floatingIpAddress);
    // A host is moved to the address of floating-ip.
    if ((vip.pinnedAddress().isEmpty() || !claim.isHost())
        && (floating.isPresent() || vip.internal() || placement.floating().isEmpty())) {
      all.add(
          new Difference(
              vip.pinnedAddress().isEmpty() ? "spec.loadBalancerIP" : "floating-ip",
              vip.requested().orElse(""),
              floating.orElse(Addresses.canonical(input.vipAddressOf(root)))));
    }
    for (var other : spec.vips().subList(1, spec.vips().size())) {
      all.add(
          new Difference(
              "spec.loadBalancerIP",
              other.requested().orElse(""),
              Addresses.canonical(Addresses.vipOf(root, other.family()).orElseThrow())));
    }
    return all;
  }

  private void checkGuest(Draft draft) {
    var spec = input.spec();
    if (!spec.options().tags().isEmpty()) {
      draft.unapplied(guestTags());
    }
    if (spec.options().deletionProtection() && input.ownGroup().isEmpty()) {
      draft.unapplied(onlyForHost("deletion-protection"));
    }
    var address =
        input.observed().floatingIpOn(claim.loadBalancer()).map(FloatingIp::floatingIpAddress);
    if (input.vip().floating().pinned() && !input.vip().requested().equals(address)) {
      draft.unapplied(onlyForHost("floating-ip"));
    }
  }

  private static Problem onlyForHost(String setting) {
    return new Problem(
        Reason.LOAD_BALANCER_SETTING_IGNORED,
        "This Service shares another's load balancer, so its %s has no effect.".formatted(setting),
        "Move %s to the Service that owns it.".formatted(setting));
  }

  private static Problem guestTags() {
    return new Problem(
        Reason.LOAD_BALANCER_TAGS_IGNORED,
        "Only a load balancer's owner can tag it.",
        "Move load-balancer-tags to that Service.");
  }
}
