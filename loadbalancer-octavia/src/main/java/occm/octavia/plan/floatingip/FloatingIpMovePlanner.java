package occm.octavia.plan.floatingip;

import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.observed.Answers;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.Ref;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.FloatingIpClaim;
import occm.openstack.network.FloatingIp;

/**
 * Moves a load balancer to the address in {@code floating-ip}. The old floating IP stays until the
 * new one is known to be free, and is then released or kept like any unused floating IP.
 */
record FloatingIpMovePlanner(FloatingIpPlanner floating, Claim claim) {
  /** Returns whether the VIP has a floating IP that must go. */
  boolean plan() {
    var input = floating.input();
    var pinned = input.vip().pinnedAddress();
    var root = claim.loadBalancer();
    var attached = input.floatingIps().onPort(root.vipPortId()).stream().map(FloatingIpClaim::ip);
    var old =
        attached
            .filter(ip -> pinned.isPresent() && !ip.floatingIpAddress().equals(pinned.get()))
            .findFirst();
    old.ifPresent(ip -> move(ip, pinned.orElseThrow()));
    return old.isPresent();
  }

  /**
   * Reattaches the published floating IP if a move was interrupted and the new floating IP is no
   * longer available. Returns whether a step was added.
   */
  boolean putBack() {
    var input = floating.input();
    var pinned = input.vip().pinnedAddress();
    var old =
        input
            .publishedAddress()
            .filter(address -> pinned.isPresent() && !address.equals(pinned.get()))
            .flatMap(input.floatingIps()::at)
            .filter(FloatingIpClaim::isAttachable);
    var wanted = pinned.flatMap(input.floatingIps()::at).filter(FloatingIpClaim::isAttachable);
    if (old.isEmpty() || wanted.isPresent()) {
      return false;
    }
    var port = new Ref.Existing(claim.loadBalancer().vipPortId());
    floating.draft().addAfterAll(new FloatingIpAction.Attach(port, old.get().ip()));
    return true;
  }

  private void move(FloatingIp old, String address) {
    var input = floating.input();
    var draft = floating.draft();
    var found = input.floatingIps().at(address);
    var advice = FloatingIpPlanner.chooseFreeAddress(input.vip());
    var blocked = floating.placement().whyNotOpen(input);
    if (!input.ownership().allAgree(claim, peer -> peer.requestedAddress().equals(address))) {
      draft.errors.add(sharedMove(claim, old));
    } else if (blocked.isPresent()) {
      draft.errors.add(blocked.get());
    } else if (found.isPresent()) {
      moveTo(found.get(), old, advice);
    } else if (floating.placement().floating().isPresent()) {
      floating.allocate(new Ref.Existing(""), Optional.of(address), false, advice);
    } else {
      draft.errors.add(Answers.notFound("floating IP", address, "floating-ip"));
    }
  }

  private void moveTo(FloatingIpClaim wanted, FloatingIp old, String advice) {
    var draft = floating.draft();
    var ip = wanted.ip();
    boolean arrived = ip.portId().equals(old.portId());
    if (!arrived && !wanted.isAttachable()) {
      draft.errors.add(floating.refusalOf(wanted, advice));
      return;
    }
    floating.release().keepProof(claim.loadBalancer());
    if (arrived) {
      draft.addAfterAll(new FloatingIpAction.Detach(old));
      return;
    }
    if (ip.floatingNetworkId().equals(old.floatingNetworkId())) {
      draft.addAfterAll(new FloatingIpAction.Replace(old, ip));
    } else {
      // A port can have one floating IP per network. Only attaching shows whether a router reaches
      // the new network.
      draft.addAfterAll(new FloatingIpAction.Attach(new Ref.Existing(old.portId()), ip));
      draft.addAfterAll(new FloatingIpAction.Detach(old));
    }
    floating.release().reserveAfterAttach(ip);
  }

  private static Problem sharedMove(Claim claim, FloatingIp old) {
    return new Problem(
        Reason.LOAD_BALANCER_SHARED,
        "floating-ip asks for another address than %s, which other Services on load balancer %s publish too. It was left."
            .formatted(old.floatingIpAddress(), claim.id()),
        "Remove floating-ip, or move the other Services off it first. A group moves once all its Services name the address.");
  }
}
