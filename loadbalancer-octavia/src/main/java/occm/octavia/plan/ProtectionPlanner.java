package occm.octavia.plan;

import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.FloatingIpClaim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.floatingip.FloatingIpReleasePlanner;
import occm.openstack.octavia.LoadBalancer;

/**
 * Removes an owner from a load balancer with deletion protection. The listeners and pools are
 * deleted. The load balancer stays, tagged so that only {@code adopt} can take it over.
 */
record ProtectionPlanner(PlanInput input, Draft draft, Claim claim) {
  /** Protection does not cover a duplicate of the load balancer that serves. */
  boolean applies() {
    boolean twin =
        input
            .target()
            .filter(target -> target.isHost() && !target.id().equals(claim.id()))
            .isPresent();
    return claim.isHost()
        && ((input.options().deletionProtection() && !twin) || isProtectedByEarlierOwner());
  }

  void plan() {
    var root = claim.loadBalancer();
    if (root.isPending()) {
      draft.pending = Optional.of(root);
      return;
    }
    var tags =
        input.hasTags()
            ? withInvitation(protect(Tags.edit(root.tags(), claim.ownNames()::contains, List.of())))
            : root.tags();
    if (root.isActive()) {
      input.floatingIps().on(root).ifPresent(this::leave);
      var deletion = new DeletionPlanner(input, draft);
      deletion.tagIfMembersAreOnlyProof(claim);
      deletion.leave(claim, tags);
    } else if (!claim.listeners().isEmpty() || !tags.equals(root.tags())) {
      draft.errors.add(protectedInError(root));
    }
  }

  private void leave(FloatingIpClaim floating) {
    var tags = floating.ip().tags();
    boolean protects = floating.role() == FloatingIpClaim.Role.OWN && !tags.contains(Tags.KEEP);
    new FloatingIpReleasePlanner(input, draft)
        .leave(floating.ip(), protects ? protect(tags) : tags);
  }

  private List<String> withInvitation(List<String> tags) {
    return isProtectedByEarlierOwner()
        ? tags
        : Tags.withInvitation(tags, input.options().shareWith());
  }

  /** Adding this owner's tag would let the owner lift an earlier owner's protection. */
  private List<String> protect(List<String> tags) {
    return isProtectedByEarlierOwner()
        ? tags
        : Tags.add(input.names().withOwnershipTags(tags), List.of(Tags.PROTECTED));
  }

  private boolean isProtectedByEarlierOwner() {
    var tags = claim.tags();
    return tags.contains(Tags.PROTECTED) && !input.names().isTaggedOn(tags);
  }

  private static Problem protectedInError(LoadBalancer root) {
    return new Problem(
        Reason.LOAD_BALANCER_IN_ERROR,
        "Load balancer %s has deletion protection, but is in %s, so its listeners cannot be removed."
            .formatted(root.id(), root.provisioningStatus()),
        "Ask the cloud's operator for a failover, or remove deletion-protection to delete it.");
  }
}
