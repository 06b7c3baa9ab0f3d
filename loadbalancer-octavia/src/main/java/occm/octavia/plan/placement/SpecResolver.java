package occm.octavia.plan.placement;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities;
import occm.octavia.model.PublicAddresses;
import occm.octavia.model.PublishedAddress;
import occm.octavia.model.Status;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.PoolSpec;
import occm.octavia.model.spec.Vip;
import occm.octavia.model.stored.Move;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.TagEditor;
import occm.openstack.network.Subnet;
import occm.openstack.octavia.LoadBalancer;

/** Resolves from the cloud: the provider, the VIP's family, and whether the status is ours. */
public record SpecResolver(PlanInput input) {

  public PlanInput resolve(List<Problem> warnings) {
    if (input.spec().isDualStack() && input.options().prefersDualStack()) {
      var second = input.spec().vips().getLast().family();
      var lacking =
          new VipSubnetPlanner(input, new ArrayList<>())
              .plan().stream()
                  .findFirst()
                  .map(Subnet::networkId)
                  .filter(
                      id ->
                          input.answers().subnetsOf(id).stream()
                              .noneMatch(subnet -> VipSubnetPlanner.isOf(subnet, second)));
      if (lacking.isPresent()) {
        warnings.add(
            new Problem(
                Reason.LOAD_BALANCER_FAMILY_CLOSED,
                "Network %s has no %s subnet, so the Service gets one address."
                    .formatted(lacking.get(), second),
                "Add such a subnet, and rebuild the load balancer."));
        return new SpecResolver(input.with(input.spec().withFirstFamily())).resolve(warnings);
      }
    }

    var sibling = subnetOfOwnFamily();
    if (sibling.isPresent()) {
      return new SpecResolver(
              input.with(input.spec().withVips(List.of(input.vip().on(sibling.get())))))
          .resolve(warnings);
    }
    var known = input.withProvider(provider());
    var resolved =
        new SpecResolver(
            known.with(input.spec().withVips(vips()).withListeners(withAlgorithms(known))));
    return resolved.hasForeignStatus() ? resolved.withoutForeignStatus() : resolved.input();
  }

  /**
   * An IPv6 Service gets its VIP beside cloud.conf's IPv4 subnet, unless it has an IPv4 address
   * already. An internal Service gets no address that the Internet can reach.
   */
  private Optional<String> subnetOfOwnFamily() {
    var vip = input.vip();
    var had =
        Stream.concat(
            input.status().addresses().stream(),
            input.claims().all().stream()
                .filter(claim -> claim.role() != Claim.Role.FOREIGN)
                .map(claim -> claim.loadBalancer().vipAddress()));
    if (vip.family() != IpFamily.IPV6
        || input.spec().isDualStack()
        || !vip.subnetIsClusters()
        || vip.subnetId().isEmpty()
        || !vip.portId().isEmpty()
        || Stream.concat(had, vip.requested().stream())
            .anyMatch(one -> Addresses.familyOf(one) == IpFamily.IPV4)) {
      return Optional.empty();
    }
    var named =
        input
            .answers()
            .subnet(vip.subnetId())
            .filter(one -> VipSubnetPlanner.isOf(one, IpFamily.IPV4));
    var inUse = input.stayingLoadBalancer().map(LoadBalancer::vipSubnetId);
    return named.stream()
        .flatMap(one -> input.answers().subnetsOf(one.networkId()).stream())
        .filter(one -> VipSubnetPlanner.isOf(one, IpFamily.IPV6))
        .filter(
            one ->
                inUse
                    .map(one.id()::equals)
                    .orElse(
                        !vip.internal()
                            || one.range().filter(PublicAddresses::isPrivate).isPresent()))
        .map(Subnet::id)
        .findFirst();
  }

  /** Empty if the cloud's default provider is unknown, or if a flavor chooses the provider. */
  private String provider() {
    var spec = input.spec();
    var existing = input.staying().map(claim -> claim.loadBalancer().provider());
    if (existing.isPresent() || !spec.provider().isEmpty() || !spec.offer().flavorId().isEmpty()) {
      return existing.orElse(spec.provider());
    }
    // A rebuild is checked against the old provider, which is most likely the default.
    var replaced = input.target().map(claim -> claim.loadBalancer().provider());
    return input.ask(new Lookup.DefaultProvider()).or(() -> replaced).orElse("");
  }

  /** An annotated provider that refuses cloud.conf's algorithm gets its own default instead. */
  private static List<ListenerSpec> withAlgorithms(PlanInput known) {
    var capabilities = known.capabilities();
    boolean ownProvider =
        known.spec().offer().annotated()
            || known.stayingLoadBalancer().filter(TagEditor::hasOwnProvider).isPresent();
    var listeners = new ArrayList<ListenerSpec>();
    for (var listener : known.spec().listeners()) {
      var algorithm = listener.pool().algorithm();
      boolean stays =
          !ownProvider
              || algorithm.annotated()
              || capabilities.accepts(Capabilities.Choice.ALGORITHM, algorithm.name());
      if (!stays) {
        var first = capabilities.valuesOf(Capabilities.Choice.ALGORITHM).getFirst();
        algorithm = new PoolSpec.Algorithm(first, false);
      }
      listeners.add(listener.with(listener.pool().with(algorithm)));
    }
    return List.copyOf(listeners);
  }

  /**
   * IPv4 comes first, since a floating IP goes on the first VIP's port. Octavia cannot add a VIP to
   * a load balancer that exists.
   */
  private List<Vip> vips() {
    var spec = input.spec();
    return spec.isDualStack()
            && input.stayingLoadBalancer().map(Addresses::isDualStack).orElse(true)
        ? spec.vips().stream().sorted(comparing(Vip::family)).toList()
        : List.of(onlyVip());
  }

  /** Ranges and the floating IP follow the VIP's family, which may differ from the Service's. */
  private Vip onlyVip() {
    var vip = input.vip();
    // The Service was dual-stack, and the load balancer has a VIP of the remaining family.
    var own = input.stayingLoadBalancer().filter(root -> input.names().isTaggedOn(root.tags()));
    if (own.filter(Addresses::isDualStack).isPresent()) {
      return vip;
    }
    var existing = input.stayingLoadBalancer().filter(root -> !root.vipAddress().isEmpty());
    var family =
        existing.isPresent()
            ? Addresses.familyOf(existing.get().vipAddress())
            : new VipSubnetPlanner(input, new ArrayList<>())
                .plan().stream()
                    .map(subnet -> Addresses.familyOf(subnet.cidr()))
                    .findFirst()
                    .orElse(vip.family());
    // Upstream gives no IPv6 Service a floating IP, so one published at an IPv4 VIP stays there.
    boolean staysOnVip =
        vip.family() == IpFamily.IPV6
            && family == IpFamily.IPV4
            && input.staying().filter(Claim::isHost).isPresent()
            && existing
                .filter(
                    root ->
                        input.status().holds(root.vipAddress())
                            && input.observed().floatingIpOn(root).isEmpty())
                .isPresent();
    return vip.as(family, vip.internal() || staysOnVip);
  }

  /** Whether there is a status, but no sign that Octavia ever served the owner. */
  private boolean hasForeignStatus() {
    var status = input.status();
    if (input.saved().move().equals(Optional.of(new Move.FromElsewhere()))) {
      return true;
    }
    return status.isPublished()
        && !status.wasReady()
        && !input.history().wasServed()
        && input.claims().all().isEmpty()
        && input.floatingIps().idle().isEmpty()
        && input.saved().isEmpty()
        && status.published().stream().noneMatch(this::mayBeOctavias);
  }

  private boolean mayBeOctavias(PublishedAddress entry) {
    var address = Addresses.canonical(entry.ip());
    if (address.isEmpty()) {
      var suffix = input.settings().ingressSuffix();
      return entry.hostname().equals(input.options().hostname())
          || suffix.filter(entry.hostname()::endsWith).isPresent();
    }
    var family = Addresses.familyOf(address);
    if (input.nodes().stream().anyMatch(node -> node.addresses(family).contains(address))) {
      return false;
    }
    var placement = new PlacementPlanner(input, new ArrayList<>()).plan();
    var subnets =
        placement.floating().map(floating -> input.answers().subnetsOf(floating.networkId()));
    return input.observed().floatingIpAt(address).isPresent()
        || Placement.isWithin(
            subnets.map(Placement::rangesOf).orElse(placement.vipRanges()), address);
  }

  /** Ignores the status unless it shows the owner's load balancer, so the owner counts as new. */
  private PlanInput withoutForeignStatus() {
    var saved = input.saved();
    boolean arrived =
        input.claims().all().stream()
                .map(Claim::loadBalancer)
                .anyMatch(input.ownership()::statusHoldsAddressOf)
            || input.status().published().stream()
                .anyMatch(entry -> entry.ip().isEmpty() && saved.address().isPresent());
    var marked = saved.withDefault(saved.toBegin(new Move.FromElsewhere()));
    return input.with(input.request().with(arrived ? input.status() : Status.EMPTY, marked));
  }
}
