package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.Ip;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.octavia.naming.Tags;
import occm.octavia.observed.Addresses;
import occm.octavia.ownership.Claim;
import occm.octavia.placement.Placement;
import occm.octavia.settings.StateAnnotation;
import occm.octavia.step.FloatingIpStep;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps.Order;
import occm.openstack.network.Subnet;

/** Plans the floating IP of a load balancer that stays, and finds the address to publish. */
record FloatingIpPlanner(PlanInput situation, Placement placement, Draft draft) {
  /** Takes the floating IP from an internal Service. */
  void withdraw(Claim claim) {
    var vip = situation.settings().vip();
    var root = claim.loadBalancer();
    situation
        .observed()
        .floatingIpOn(root)
        .filter(_ -> claim.isOwner() && vip.internal() && !vip.internalRespelt())
        .ifPresent(
            ip -> {
              draft.note(
                  StateAnnotation.MOVING_FROM,
                  StateAnnotation.signed(situation.service(), root.vipAddress()));
              boolean ours = situation.ownership().owns(ip, root.vipPortId());
              if (ours) {
                new DeletionPlanner(situation, draft).dispose(ip, false);
              }
              if (!ours || situation.ownership().isToBeKept(ip)) {
                draft.steps.add(new FloatingIpStep.Detach(ip));
              }
            });
  }

  /** The VIP that is about to go may be all that shows whose its floating IP is. */
  void stampBeforeRebuild(Claim claim) {
    var root = claim.loadBalancer();
    situation
        .observed()
        .floatingIpOn(root)
        .filter(
            ip ->
                situation.observed().taggableFloatingIps()
                    && situation.ownership().owns(ip, root.vipPortId())
                    && !situation.ownership().owns(ip, "")
                    && !ip.tags().contains(Tags.KEEP))
        .ifPresent(
            ip ->
                draft.steps.add(
                    new FloatingIpStep.Retag(
                        ip, Tags.edit(ip.tags(), Tags::isStamp, situation.names().stamps()))));
  }

  /** Returns the address, unless steps must come first. */
  Optional<String> expose(Claim claim, Optional<Problem> unenforcedRanges) {
    var root = claim.loadBalancer();
    var vip = situation.settings().vip();
    var attached = situation.observed().floatingIpOn(root);
    if (attached.isEmpty() && Addresses.familyOf(root.vipAddress()) == IpFamily.IPV6) {
      if (!vip.internal()) {
        draft.warnings.add(
            new Problem(
                "LoadBalancerFloatingIPSkipped",
                "IPv6 has no floating IPs, so the VIP %s is published."
                    .formatted(root.vipAddress()),
                ""));
      }
    } else if (attached.isEmpty() && !vip.internal()) {
      if (!claim.isOwner()) {
        situation
            .detachedFromOwnerless(claim)
            .ifPresent(ip -> draft.steps.add(new FloatingIpStep.Attach(ip, root.vipPortId())));
      } else if (unenforcedRanges.isPresent() && placement.floating().isPresent()) {
        draft.errors.add(unenforcedRanges.get());
      } else {
        obtain(root.vipPortId(), root.vipAddress());
      }
      return Optional.of(root.vipAddress());
    }
    attached
        .filter(_ -> claim.isOwner() && (!vip.internal() || vip.internalRespelt()))
        .ifPresent(ip -> tend(ip, claim));
    situation
        .looseFloatingIps()
        .forEach(ip -> new DeletionPlanner(situation, draft).dispose(ip, true));
    return Optional.of(attached.map(FloatingIp::floatingIpAddress).orElse(root.vipAddress()));
  }

  /**
   * Finds a floating IP for a VIP that has none: the one asked for, else the one it had, else a new
   * one.
   */
  void obtain(String portId, String vipAddress) {
    var requested = situation.settings().vip().requested().map(Ip::toString);
    var previous =
        situation
            .publishedAddress()
            .filter(address -> !address.equals(vipAddress) && !placement.canHaveVip(address));
    boolean mayChange = requested.isEmpty() && situation.mayChangeAddress();
    var address =
        requested
            .or(() -> previous)
            .or(
                () ->
                    situation.looseFloatingIps().stream()
                        .filter(this::isWellPlaced)
                        .map(FloatingIp::floatingIpAddress)
                        .findFirst());
    var fix =
        requested.isPresent()
            ? "Choose a spec.loadBalancerIP that is free."
            : address.map(Problems::giveUp).orElse("");
    var existing = address.flatMap(situation.observed()::floatingIpAt);
    // While a recreate is being planned, the floating IP is still on the load balancer that goes.
    boolean free =
        existing
            .filter(
                ip ->
                    !ip.isAttached()
                        || situation
                            .claims()
                            .target()
                            .filter(
                                claim ->
                                    claim.isOwner()
                                        && claim.loadBalancer().vipPortId().equals(ip.portId()))
                            .isPresent())
            .isPresent();
    if (free && (!mayChange || isWellPlaced(existing.orElseThrow()))) {
      draft.steps.add(new FloatingIpStep.Attach(existing.orElseThrow(), portId));
    } else if (existing.isPresent() && !mayChange) {
      draft.errors.add(Problems.addressInUse(existing.get(), fix));
    } else if (placement.floating().isPresent()) {
      var orders = new ArrayList<Order>();
      address
          .filter(_ -> existing.isEmpty())
          .ifPresent(
              exact ->
                  orders.add(
                      order(
                          requested.isPresent() ? situation.settings().floating().subnetId() : "",
                          exact,
                          portId)));
      if (address.isEmpty() || mayChange) {
        var subnets = placement.floating().get().subnets();
        (subnets.isEmpty() ? Stream.of("") : subnets.stream().map(Subnet::id))
            .forEach(subnet -> orders.add(order(subnet, "", portId)));
      }
      var tags =
          situation.observed().taggableFloatingIps()
              ? withKeep(situation.names().stamps())
              : List.<String>of();
      draft.steps.add(new FloatingIpStep.Allocate(List.copyOf(orders), tags, mayChange ? "" : fix));
    } else if (previous.isPresent() && !mayChange) {
      draft.errors.add(
          new Problem(
              "FloatingIpLost",
              "Floating IP %s has been deleted, and there is no external network for another."
                  .formatted(previous.get()),
              fix));
    } else {
      draft.warnings.add(
          new Problem(
              "LoadBalancerForcedInternal",
              "The project can see no external network, so the VIP is published.",
              "Set floating-network-id, or mark the Service as internal."));
    }
  }

  private void tend(FloatingIp ip, Claim claim) {
    var root = claim.loadBalancer();
    if (situation.settings().vip().internalRespelt()) {
      draft.warnings.add(
          new Problem(
              "LoadBalancerStillPublic",
              "Floating IP %s was left, since upstream's controller read this Service as public."
                  .formatted(ip.floatingIpAddress()),
              "To make it internal, write exactly \"true\"."));
    } else if (situation.settings().vip().requested().isEmpty() && !isWellPlaced(ip)) {
      draft.warnings.add(
          Problems.needsRecreate(
              root, "The floating network and subnet", "another place", ip.floatingIpAddress()));
    }
    boolean stamped = ip.tags().contains(situation.names().serviceTag());
    // Stamping one that an earlier Service kept would make its mark this Service's to lift.
    boolean stampable =
        !ip.tags().contains(Tags.KEEP)
            && (Tags.isStamped(ip.tags())
                || new TagEditor(situation).wantsStamps(root.tags(), claim));
    if (situation.observed().taggableFloatingIps()
        && situation.ownership().owns(ip, root.vipPortId())
        && (stamped || stampable)) {
      var tags =
          Tags.edit(
              ip.tags(),
              tag -> Tags.isStamp(tag) || tag.equals(Tags.KEEP),
              withKeep(situation.names().stamps()));
      if (!tags.equals(ip.tags())) {
        draft.steps.add(new FloatingIpStep.Retag(ip, tags));
      }
    }
  }

  private boolean isWellPlaced(FloatingIp ip) {
    var settings = situation.settings().floating();
    boolean constrained =
        !settings.networkId().isEmpty()
            || !settings.subnetId().isEmpty()
            || settings.pattern().isPresent();
    return !constrained || placement.floating().filter(floating -> floating.admits(ip)).isPresent();
  }

  private List<String> withKeep(List<String> tags) {
    return situation.settings().floating().keep()
        ? Tags.edit(tags, _ -> false, List.of(Tags.KEEP))
        : tags;
  }

  private Order order(String subnetId, String address, String portId) {
    return new Order(
        placement.floating().orElseThrow().networkId(),
        subnetId,
        address,
        portId,
        situation.names().floatingIpDescription());
  }
}
