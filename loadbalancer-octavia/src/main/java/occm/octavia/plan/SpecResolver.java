package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.octavia.model.Addresses;
import occm.octavia.model.LoadBalancerSpec;
import occm.octavia.model.Lookup;
import occm.octavia.model.PublishedAddress;
import occm.octavia.model.SavedState;
import occm.octavia.model.StateAnnotation;
import occm.octavia.ownership.Claim;

/**
 * Fills in what a request leaves to the cloud: the provider, the VIP's family, and whether the
 * status is ours.
 */
record SpecResolver(PlanInput input, Answers answers) {
  /**
   * In {@code moving-from}: the status still has the addresses of another implementation, such as
   * MetalLB.
   */
  static final String FROM_ELSEWHERE = "elsewhere";

  PlanInput resolve() {
    var resolved = new SpecResolver(input.withProvider(provider()).with(withVipFamily()), answers);
    return resolved.hasForeignStatus() ? resolved.withoutForeignStatus() : resolved.input();
  }

  /** Empty if it is the cloud's default and that is not known, or if a flavor will choose it. */
  private String provider() {
    var spec = input.spec();
    var existing = input.staying().map(claim -> claim.loadBalancer().provider());
    if (existing.isPresent() || !spec.provider().isEmpty() || !spec.flavorId().isEmpty()) {
      return existing.orElse(spec.provider());
    }
    // A rebuild is checked against the provider that served, which is most likely the default.
    var replaced = input.claims().target().map(claim -> claim.loadBalancer().provider());
    return answers.get(new Lookup.DefaultProvider()).or(() -> replaced).orElse("");
  }

  /**
   * Ranges and the floating IP follow the VIP's family, which a subnet or a port may make other
   * than the Service's.
   */
  private LoadBalancerSpec withVipFamily() {
    var vip = input.vip();
    var existing =
        input.staying().map(Claim::loadBalancer).filter(root -> !root.vipAddress().isEmpty());
    var family =
        existing.isPresent()
            ? Addresses.familyOf(existing.get().vipAddress())
            : new PlacementPlanner(input, answers, new ArrayList<>())
                .vipSubnets().stream()
                    .map(subnet -> Addresses.familyOf(subnet.cidr()))
                    .findFirst()
                    .orElse(vip.family());
    // Upstream gives no IPv6 Service a floating IP. One that it published at an IPv4 VIP stays
    // there.
    boolean staysOnVip =
        vip.family() == IpFamily.IPV6
            && family == IpFamily.IPV4
            && input.staying().filter(Claim::isHost).isPresent()
            && existing
                .filter(
                    root ->
                        input.saved().statusHolds(root.vipAddress())
                            && input.observed().floatingIpOn(root).isEmpty())
                .isPresent();
    return input.spec().with(vip.as(family, vip.internal() || staysOnVip));
  }

  /** Whether there is a status, but no sign that Octavia ever served the owner. */
  private boolean hasForeignStatus() {
    var saved = input.saved();
    if (saved.signed(StateAnnotation.MOVING_FROM).equals(Optional.of(FROM_ELSEWHERE))) {
      return true;
    }
    return saved.isPublished()
        && !saved.wasReady()
        && !input.history().wasServed()
        && input.claims().all().isEmpty()
        && input.unusedFloatingIps().isEmpty()
        && Stream.of(StateAnnotation.values()).map(saved::text).allMatch(String::isEmpty)
        && saved.published().stream().noneMatch(this::mayBeOctavias);
  }

  private boolean mayBeOctavias(PublishedAddress entry) {
    var address = Addresses.canonical(entry.ip());
    if (address.isEmpty()) {
      var suffix = input.settings().ingressSuffix();
      return entry.hostname().equals(input.spec().hostname())
          || suffix.filter(entry.hostname()::endsWith).isPresent();
    }
    var family = Addresses.familyOf(address);
    if (input.request().cluster().servers().stream()
        .anyMatch(node -> node.addresses(family).contains(address))) {
      return false;
    }
    var placement = new PlacementPlanner(input, answers, new ArrayList<>()).plan();
    var subnets = placement.floating().map(floating -> answers.subnetsOf(floating.networkId()));
    return input.observed().floatingIpAt(address).isPresent()
        || Placement.isWithin(
            subnets.map(Placement::rangesOf).orElse(placement.vipRanges()), address);
  }

  /** Keeps only what one of the owner's load balancers has, so that the owner counts as new. */
  private PlanInput withoutForeignStatus() {
    var saved = input.saved();
    boolean arrived =
        input.claims().all().stream()
                .map(Claim::loadBalancer)
                .anyMatch(input.ownership()::statusHoldsAddressOf)
            || saved.published().stream()
                .anyMatch(
                    entry ->
                        entry.ip().isEmpty() && !saved.text(StateAnnotation.ADDRESS).isEmpty());
    var marked = saved.withDefault(StateAnnotation.MOVING_FROM, saved.sign(FROM_ELSEWHERE));
    return input.with(
        arrived ? marked : new SavedState(saved.uid(), List.of(), marked.annotations(), false));
  }
}
