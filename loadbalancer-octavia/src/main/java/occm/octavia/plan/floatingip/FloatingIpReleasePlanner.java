package occm.octavia.plan.floatingip;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import occm.octavia.model.Owner;
import occm.octavia.model.spec.Cluster;
import occm.octavia.model.spec.Invitation;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.FloatingIpClaim;
import occm.octavia.ownership.FloatingIpOwnership;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.TagEditor;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.LoadBalancer;

/** Plans what becomes of a floating IP that an owner stops using, for good or for a while. */
public record FloatingIpReleasePlanner(PlanInput input, Draft draft) {
  /** Whether {@link #letGo} deletes the floating IP. */
  public boolean releases(FloatingIpClaim claim) {
    return claim.isOwners() && !claim.keep() && requesterOf(claim).isEmpty();
  }

  /**
   * Deletes the floating IP through {@code add}, hands it to a Service that requests it, or leaves
   * it to the owner's namespace.
   */
  public void letGo(FloatingIpClaim claim, Consumer<Action> add) {
    var ip = claim.ip();
    if (releases(claim)) {
      add.accept(new FloatingIpAction.Release(ip));
    } else if (claim.isOwners() && !claim.keep()) {
      var heir = requesterOf(claim).orElseThrow();
      var tags = input.names().of(heir).withOwnershipTags(ip.tags());
      retag(ip, reserved(ip, tags, heir.namespace(), Invitation.NOBODY));
    } else if (claim.isOwners()) {
      // With the owner's tag, the floating IP would be released once a guest's keep tag is gone.
      boolean ownWish = input.vip().floating().keep() || input.options().deletionProtection();
      var dropped = ownWish ? "" : input.names().serviceTag();
      leave(ip, Tags.edit(ip.tags(), dropped::equals, List.of(Tags.KEEP)));
    } else if (wasLastUsedHere(claim)) {
      leave(ip, ip.tags());
    }
  }

  /** Sets these tags on the floating IP, plus the owner's namespace and its invitations. */
  public void leave(FloatingIp ip, List<String> tags) {
    retag(ip, reserved(ip, tags, namespace(), input.options().shareWith()));
  }

  /** Once the host has gone, only tags tell the last guest whether to delete the floating IP. */
  public void leaveToGuests(FloatingIpClaim claim) {
    var tags = claim.ip().tags();
    if (!claim.isOwners() || claim.keep()) {
      letGo(claim, draft::add);
    } else if (!tags.contains(input.names().clusterTag()) || tags.contains(Tags.PROTECTED)) {
      retag(
          claim.ip(),
          input.names().withOwnershipTags(Tags.edit(tags, Tags.PROTECTED::equals, List.of())));
    }
  }

  /** Tags a floating IP before a detach, since being on the VIP may be all that proves it ours. */
  void keepProof(LoadBalancer root) {
    for (var claim : input.floatingIps().onPort(root.vipPortId())) {
      var ip = claim.ip();
      if (claim.role() != FloatingIpClaim.Role.OWN) {
        retag(ip, reserved(ip, ip.tags(), namespace(), Invitation.NOBODY));
      } else if (claim.roleOnceDetached() != FloatingIpClaim.Role.OWN) {
        retag(ip, input.names().withOwnershipTags(ip.tags()));
      }
    }
  }

  /** Retags after the attach, since new tags would fail the attach's revision check. */
  void reserveAfterAttach(FloatingIp ip) {
    var tags = reserved(ip, ip.tags(), namespace(), Invitation.NOBODY);
    if (input.observed().taggableFloatingIps() && !tags.equals(ip.tags())) {
      draft.addAfter(FloatingIpAction.class, new FloatingIpAction.Retag(ip, tags));
    }
  }

  /** A guest publishes the address too, but must not take it from the host's namespace. */
  private boolean wasLastUsedHere(FloatingIpClaim claim) {
    return claim.place() == FloatingIpClaim.Place.OWN_VIP
        || (claim.isIdle()
            && FloatingIpOwnership.namespaceOn(claim.ip()).orElse(namespace()).equals(namespace()));
  }

  private List<String> reserved(
      FloatingIp ip, List<String> tags, String namespace, Invitation invitation) {
    // Another cluster's tags would bar this cluster from the floating IP once it is detached.
    boolean given =
        Tags.namesAnotherCluster(tags, input.names().clusterId()) && !Tags.outliveTheService(tags);
    var own = given ? Tags.edit(tags, Tags::isOwnership, List.of()) : tags;
    if (!input.settings().namespaceIsolation()) {
      return own;
    }
    boolean shown = FloatingIpOwnership.namespaceOn(ip).equals(Optional.of(namespace));
    return Tags.withInvitation(shown ? own : Tags.withNamespace(own, namespace), invitation);
  }

  /** The Service, possibly the owner, that requests this address and may have it. */
  private Optional<Owner> requesterOf(FloatingIpClaim claim) {
    var request = input.request();
    if (!request.deleting()
        && input.vip().wantsFloatingIp()
        && input.vip().requested().equals(Optional.of(claim.address()))) {
      return Optional.of(request.owner());
    }
    Predicate<String> may =
        other -> other.equals(namespace()) || input.options().shareWith().includes(other);
    return input
        .peers()
        .filter(peer -> peer.requestedAddress().equals(claim.address()))
        .map(Cluster.Peer::owner)
        .filter(other -> !input.settings().namespaceIsolation() || may.test(other.namespace()))
        .findFirst();
  }

  private void retag(FloatingIp ip, List<String> tags) {
    new TagEditor(input).retag(draft, ip, tags);
  }

  private String namespace() {
    return input.owner().namespace();
  }
}
