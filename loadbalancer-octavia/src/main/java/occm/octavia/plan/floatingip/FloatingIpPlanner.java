package occm.octavia.plan.floatingip;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.spec.Invitation;
import occm.octavia.model.spec.Vip;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.FloatingIpAction.Choice;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.Move;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.FloatingIpClaim;
import occm.octavia.ownership.Uninvited;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.RebuildAdvice;
import occm.octavia.plan.draft.TagEditor;
import occm.octavia.plan.placement.Placement;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.Subnet;

/** Plans a load balancer's floating IP, which is attached after all steps that limit access. */
public record FloatingIpPlanner(PlanInput input, Placement placement, Draft draft) {

  /** Takes the floating IP from a Service that has become internal, or has given up IPv4. */
  public void withdraw(Claim claim) {
    var root = claim.loadBalancer();
    var attached = input.floatingIps().on(root);
    if (attached.isEmpty() || !claim.isHost() || !mustHaveNone(claim)) {
      return;
    }
    draft.save(input.saved().toBegin(new Move.From(root.vipAddresses())));
    release().letGo(attached.get(), draft::add);
    if (!release().releases(attached.get())) {
      draft.add(new FloatingIpAction.Detach(attached.get().ip()));
    }
  }

  /**
   * Secures the address before the load balancer is deleted. Only an attempt shows whether Neutron
   * grants a specific address.
   */
  public void prepareRebuild(Claim claim) {
    var requested =
        input.vip().requested().filter(address -> input.observed().floatingIpAt(address).isEmpty());
    if (requested.isPresent() && placement.floating().isPresent()) {
      allocate(new Ref.Existing(""), requested, false, chooseFreeAddress(input.vip()));
    }
    release().keepProof(claim.loadBalancer());
  }

  /** Whether the settings let a rebuilt load balancer have this floating IP. */
  public boolean keeps(FloatingIp ip) {
    return input
        .vip()
        .requested()
        .map(ip.floatingIpAddress()::equals)
        .orElseGet(() -> isWellPlaced(ip));
  }

  FloatingIpReleasePlanner release() {
    return new FloatingIpReleasePlanner(input, draft);
  }

  /** Says why the owner cannot have the floating IP, without revealing who has it. */
  Problem refusalOf(FloatingIpClaim claim, String fix) {
    var subject = "Floating IP " + claim.address();
    var ip = claim.ip();
    var use =
        ip.isAttached()
            ? "is attached to another port"
            : ip.forwardsPorts() ? "forwards a router's ports" : "is another Service's address";
    var inUse =
        new Problem(
            Reason.FLOATING_IP_IN_USE, subject + " " + use + ", so it was left there.", fix);
    return claim
        .uninvited()
        .filter(why -> why == Uninvited.ANOTHER_NAMESPACES || !ip.isAttached())
        .filter(_ -> input.vip().requested().isPresent())
        .map(why -> why.problem(subject, input.owner(), "choose another address"))
        .orElse(inUse);
  }

  /** Returns the address to publish once no step is left. */
  public String expose(Claim claim) {
    var root = claim.loadBalancer();
    var attached = input.floatingIps().on(root).filter(_ -> input.vip().family() == IpFamily.IPV4);
    if (attached.isPresent()) {
      if (claim.isHost() && !mustHaveNone(claim)) {
        if (new FloatingIpMovePlanner(this, claim).plan()) {
          return attached.get().address();
        }
        checkAttached(attached.get(), claim);
      }
    } else if (!input.vip().internal()) {
      if (input.vip().family() == IpFamily.IPV4) {
        attachMissing(claim);
        return input.vipAddressOf(root);
      }
      draft.warnings.add(noFloatingIpForIpv6(input.vipAddressOf(root)));
    }
    input.floatingIps().idle().forEach(unused -> release().letGo(unused, draft::addAfterAll));
    return attached.map(FloatingIpClaim::address).orElse(input.vipAddressOf(root));
  }

  /** Gives the VIP the requested floating IP, else its previous one, else a new one. */
  public void obtain(Ref vipPort, List<String> vipAddresses) {
    var requested = input.vip().requested();
    var previous =
        input
            .publishedAddress()
            .filter(old -> Addresses.familyOf(old) == IpFamily.IPV4)
            .filter(old -> !vipAddresses.contains(old) && !placement.canHaveVip(old));
    var spare =
        input.floatingIps().idle().stream()
            .filter(one -> one.isOwners() && isWellPlaced(one.ip()))
            .findFirst();
    var address = requested.or(() -> previous).or(() -> spare.map(FloatingIpClaim::address));
    var existing = address.flatMap(input.floatingIps()::at);
    boolean mayChange = requested.isEmpty() && input.mayChangeAddress();
    var fix =
        requested.isPresent()
            ? chooseFreeAddress(input.vip())
            : address.map(RebuildAdvice::giveUp).orElse("");

    if (existing
        .filter(one -> canAttach(one) && (!mayChange || isWellPlaced(one.ip())))
        .isPresent()) {
      draft.addAfterAllButMembers(new FloatingIpAction.Attach(vipPort, existing.get().ip()));
      release().reserveAfterAttach(existing.get().ip());
    } else if (existing.isPresent() && !mayChange) {
      draft.errors.add(refusalOf(existing.get(), fix));
    } else if (Step.any(draft.steps, FloatingIpAction.Allocate.class)) {
      // A rebuild allocates the floating IP first, and the next plan attaches it.
      return;
    } else if (placement.floating().isPresent()) {
      allocate(
          vipPort,
          address.filter(_ -> existing.isEmpty()),
          address.isEmpty() || mayChange,
          mayChange ? "" : fix);
    } else if (previous.isPresent() && !mayChange) {
      draft.errors.add(floatingIpLost(previous.get(), fix));
    } else {
      draft.warnings.add(noExternalNetwork());
    }
  }

  private void attachMissing(Claim claim) {
    var root = claim.loadBalancer();
    var port = new Ref.Existing(root.vipPortId());
    var blocked = placement.whyNotOpen(input);
    if (!claim.isHost()) {
      input
          .floatingIps()
          .leftTo(claim, input.names())
          .ifPresent(left -> draft.addAfterAll(new FloatingIpAction.Attach(port, left.ip())));
    } else if (blocked.isPresent() && placement.floating().isPresent()) {
      draft.errors.add(blocked.get());
    } else if (!new FloatingIpMovePlanner(this, claim).putBack()) {
      obtain(port, root.vipAddresses());
    }
  }

  /** Tries the exact address first, and then, if {@code anyWillDo}, each subnet. */
  void allocate(Ref vipPort, Optional<String> exact, boolean anyWillDo, String advice) {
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

  private void checkAttached(FloatingIpClaim attached, Claim claim) {
    var ip = attached.ip();
    var root = claim.loadBalancer();
    if (input.vip().internalRespelt()) {
      draft.unapplied(stillPublic(ip));
    } else if (input.vip().requested().isEmpty() && !isWellPlaced(ip)) {
      draft.unapplied(
          RebuildAdvice.needsRecreate(
              root, "The floating network and subnet", "another place", ip.floatingIpAddress()));
    }
    var editor = new TagEditor(input);
    if (attached.role() == FloatingIpClaim.Role.OWN
        && (Tags.hasOwnership(ip.tags()) || editor.wantsOwnershipTags(root.tags(), claim))) {
      var uninviting = Tags.withInvitation(ip.tags(), Invitation.NOBODY);
      Predicate<String> isOwn =
          tag -> Tags.isOwnership(tag) || Tags.outliveTheService(List.of(tag));
      editor.retag(draft, ip, Tags.edit(uninviting, isOwn, ownTags()));
    }
  }

  /** While a rebuild is planned, the floating IP is still on the old load balancer. */
  private boolean canAttach(FloatingIpClaim wanted) {
    var replaced = input.target().filter(Claim::isHost).map(Claim::loadBalancer);
    return wanted.isAttachable()
        || replaced.filter(root -> root.vipPortId().equals(wanted.ip().portId())).isPresent();
  }

  private boolean isWellPlaced(FloatingIp ip) {
    var settings = input.vip().floating();
    boolean anywhere =
        settings.networkId().isEmpty()
            && settings.subnetId().isEmpty()
            && settings.pattern().isEmpty();
    return anywhere || placement.floating().filter(floating -> floating.admits(ip)).isPresent();
  }

  /**
   * A Service counts as internal only in a spelling that upstream's controller accepts too. A host
   * that gives up IPv4 leaves the floating IP to its guests.
   */
  private boolean mustHaveNone(Claim claim) {
    var vip = input.vip();
    return (vip.internal() && !vip.internalRespelt())
        || (vip.family() == IpFamily.IPV6
            && Addresses.familyOf(claim.loadBalancer().vipAddress()) == IpFamily.IPV4
            && claim.otherUsers().isEmpty());
  }

  private List<String> ownTags() {
    var tags = new ArrayList<>(input.names().ownershipTags());
    if (input.vip().floating().keep()) {
      tags.add(Tags.KEEP);
    }
    if (input.options().deletionProtection()) {
      tags.add(Tags.PROTECTED);
    }
    return List.copyOf(tags);
  }

  static String chooseFreeAddress(Vip vip) {
    return vip.floating().pinned()
        ? "Set floating-ip to a free floating IP of the project."
        : "Choose a spec.loadBalancerIP that is free.";
  }

  private static Problem noFloatingIpForIpv6(String vip) {
    return new Problem(
        Reason.LOAD_BALANCER_FLOATING_IP_SKIPPED,
        "IPv6 has no floating IPs, so the VIP %s is published.".formatted(vip),
        "");
  }

  private static Problem floatingIpLost(String address, String fix) {
    return new Problem(
        Reason.FLOATING_IP_LOST,
        "Floating IP %s has been deleted, and there is no external network for another."
            .formatted(address),
        fix);
  }

  private static Problem noExternalNetwork() {
    return new Problem(
        Reason.LOAD_BALANCER_FORCED_INTERNAL,
        "The project can see no external network, so the VIP is published.",
        "Set floating-network-id, or mark the Service as internal.");
  }

  private static Problem stillPublic(FloatingIp ip) {
    return new Problem(
        Reason.LOAD_BALANCER_STILL_PUBLIC,
        "Floating IP %s was left, since upstream's controller read this Service as public."
            .formatted(ip.floatingIpAddress()),
        "To make it internal, write exactly \"true\".");
  }
}
