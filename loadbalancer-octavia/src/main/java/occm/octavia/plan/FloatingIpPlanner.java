package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.octavia.model.Addresses;
import occm.octavia.model.FloatingIpAction;
import occm.octavia.model.FloatingIpAction.Choice;
import occm.octavia.model.Ref;
import occm.octavia.model.StateAnnotation;
import occm.octavia.model.Step;
import occm.octavia.model.Tags;
import occm.octavia.ownership.Claim;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.Subnet;

/**
 * Plans the floating IP of a load balancer that stays. It is attached only after every other step.
 */
record FloatingIpPlanner(PlanInput input, Placement placement, Draft draft) {
  private static final String FREE_ADDRESS = "Choose a spec.loadBalancerIP that is free.";

  /** Takes the floating IP from a Service that has become internal. */
  void withdraw(Claim claim) {
    var root = claim.loadBalancer();
    var attached = input.observed().floatingIpOn(root);
    if (attached.isEmpty() || !claim.isHost() || !isStrictlyInternal()) {
      return;
    }
    var ip = attached.get();
    draft.annotations.put(StateAnnotation.MOVING_FROM, input.saved().sign(root.vipAddress()));
    boolean ours = input.ownership().owns(ip, root.vipPortId());
    if (ours) {
      new DeletionPlanner(input, draft).releaseOrKeep(ip, draft::add);
    }
    if (!ours || input.ownership().isToBeKept(ip) || input.requesterOf(ip).isPresent()) {
      draft.add(new FloatingIpAction.Detach(ip));
    }
  }

  /**
   * Secures the address before the load balancer goes. Only trying shows whether Neutron grants one
   * that is asked for by name.
   */
  void prepareRebuild(Claim claim) {
    var requested =
        input.vip().requested().filter(address -> input.observed().floatingIpAt(address).isEmpty());
    if (requested.isPresent() && placement.floating().isPresent()) {
      allocate(new Ref.Existing(""), requested, false, FREE_ADDRESS);
    }
    // Being on this VIP may be the only proof that the floating IP is ours.
    var root = claim.loadBalancer();
    var ownership = input.ownership();
    input
        .observed()
        .floatingIpOn(root)
        .filter(ip -> ownership.owns(ip, root.vipPortId()) && !ownership.owns(ip, ""))
        .filter(ip -> !ip.tags().contains(Tags.KEEP))
        .ifPresent(
            ip ->
                new TagEditor(input).retag(draft, ip, input.names().withOwnershipTags(ip.tags())));
  }

  /** Returns the address to publish once no step is left. */
  String expose(Claim claim) {
    var root = claim.loadBalancer();
    var attached = input.observed().floatingIpOn(root);
    if (attached.isPresent()) {
      if (claim.isHost() && !isStrictlyInternal()) {
        checkAttached(attached.get(), claim);
      }
    } else if (!input.vip().internal()) {
      if (Addresses.familyOf(root.vipAddress()) == IpFamily.IPV4) {
        attachMissing(claim);
        return root.vipAddress();
      }
      draft.warnings.add(Problems.noFloatingIpForIpv6(root));
    }
    for (var unused : input.unusedFloatingIps()) {
      new DeletionPlanner(input, draft).releaseOrKeep(unused, draft::addAfterAll);
    }
    return attached.map(FloatingIp::floatingIpAddress).orElse(root.vipAddress());
  }

  /**
   * Finds a floating IP for a VIP that has none: the one asked for, else the one it had, else a new
   * one.
   */
  void obtain(Ref vipPort, String vipAddress) {
    var requested = input.vip().requested();
    var previous =
        input
            .publishedAddress()
            .filter(address -> !address.equals(vipAddress) && !placement.canHaveVip(address));
    var spare = input.unusedFloatingIps().stream().filter(this::isWellPlaced).findFirst();
    var address = requested.or(() -> previous).or(() -> spare.map(FloatingIp::floatingIpAddress));
    var existing = address.flatMap(input.observed()::floatingIpAt);
    boolean mayChange = requested.isEmpty() && input.mayChangeAddress();
    var fix = requested.isPresent() ? FREE_ADDRESS : address.map(Problems::giveUp).orElse("");

    if (existing.filter(ip -> isFree(ip) && (!mayChange || isWellPlaced(ip))).isPresent()) {
      draft.addAfterAll(new FloatingIpAction.Attach(vipPort, existing.get()));
    } else if (existing.isPresent() && !mayChange) {
      draft.errors.add(Problems.addressInUse(existing.get(), fix));
    } else if (Step.any(draft.steps, FloatingIpAction.Allocate.class)) {
      // A rebuild has allocated it first, and the next plan attaches it.
      return;
    } else if (placement.floating().isPresent()) {
      allocate(
          vipPort,
          address.filter(_ -> existing.isEmpty()),
          address.isEmpty() || mayChange,
          mayChange ? "" : fix);
    } else if (previous.isPresent() && !mayChange) {
      draft.errors.add(Problems.floatingIpLost(previous.get(), fix));
    } else {
      draft.warnings.add(Problems.noExternalNetwork());
    }
  }

  private void attachMissing(Claim claim) {
    var root = claim.loadBalancer();
    var port = new Ref.Existing(root.vipPortId());
    var blocked = new SpecValidator(input).whyNotOpen();
    if (!claim.isHost()) {
      input
          .detachedAfterHostLeft(claim)
          .ifPresent(ip -> draft.addAfterAll(new FloatingIpAction.Attach(port, ip)));
    } else if (blocked.isPresent() && placement.floating().isPresent()) {
      draft.errors.add(blocked.get());
    } else {
      obtain(port, root.vipAddress());
    }
  }

  /** Tries the exact address first, and then, if {@code anyWillDo}, each subnet. */
  private void allocate(Ref vipPort, Optional<String> exact, boolean anyWillDo, String advice) {
    var floating = placement.floating().orElseThrow();
    var choices = new ArrayList<Choice>();
    var namedSubnet = input.vip().requested().isPresent() ? input.vip().floating().subnetId() : "";
    exact.ifPresent(address -> choices.add(new Choice(namedSubnet, address)));
    if (anyWillDo) {
      var subnets =
          floating.subnets().isEmpty()
              ? Stream.of("")
              : floating.subnets().stream().map(Subnet::id);
      subnets.forEach(subnet -> choices.add(new Choice(subnet, "")));
    }
    var tags = input.observed().taggableFloatingIps() ? ownTags() : List.<String>of();
    var description = input.names().floatingIpDescription();
    draft.addAfterAll(
        new FloatingIpAction.Allocate(
            vipPort, floating.networkId(), choices, description, tags, advice));
  }

  private void checkAttached(FloatingIp ip, Claim claim) {
    var root = claim.loadBalancer();
    if (input.vip().internalRespelt()) {
      draft.unapplied(Problems.stillPublic(ip));
    } else if (input.vip().requested().isEmpty() && !isWellPlaced(ip)) {
      draft.unapplied(
          Problems.needsRecreate(
              root, "The floating network and subnet", "another place", ip.floatingIpAddress()));
    }
    // Do not tag one that an earlier Service kept, or this Service could remove occm_keep and
    // delete it.
    var editor = new TagEditor(input);
    boolean mayTag =
        input.names().isTaggedOn(ip.tags())
            || (!ip.tags().contains(Tags.KEEP)
                && (Tags.hasOwnership(ip.tags()) || editor.wantsOwnershipTags(root.tags(), claim)));
    if (mayTag && input.ownership().owns(ip, root.vipPortId())) {
      editor.retag(
          draft,
          ip,
          Tags.edit(ip.tags(), tag -> Tags.isOwnership(tag) || tag.equals(Tags.KEEP), ownTags()));
    }
  }

  /** While a rebuild is planned, the floating IP is still on the load balancer that will go. */
  private boolean isFree(FloatingIp ip) {
    var replaced = input.claims().target().filter(Claim::isHost).map(Claim::loadBalancer);
    return !ip.isAttached()
        || replaced.filter(root -> root.vipPortId().equals(ip.portId())).isPresent();
  }

  private boolean isWellPlaced(FloatingIp ip) {
    var settings = input.vip().floating();
    boolean anywhere =
        settings.networkId().isEmpty()
            && settings.subnetId().isEmpty()
            && settings.pattern().isEmpty();
    return anywhere || placement.floating().filter(floating -> floating.admits(ip)).isPresent();
  }

  /** Internal in a spelling that upstream's controller reads as internal too. */
  private boolean isStrictlyInternal() {
    return input.vip().internal() && !input.vip().internalRespelt();
  }

  private List<String> ownTags() {
    var tags = input.names().ownershipTags();
    return input.vip().floating().keep() ? Tags.add(tags, List.of(Tags.KEEP)) : tags;
  }
}
