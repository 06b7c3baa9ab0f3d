package occm.octavia.plan;

import static java.util.Comparator.comparing;

import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.spec.Cluster;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;

/** Decides whether an owner must wait for the Service that is to give its group an address. */
record GroupHostPlanner(PlanInput input, Draft draft) {
  /** Only once the host has its address does it show whether the load balancer is public. */
  boolean awaitsAddressOf(Claim claim) {
    return claim.isGuest()
        && input.group().filter(claim::isOf).isPresent()
        && claim.listeners().isEmpty()
        && awaits(
            peer ->
                claim.tags().contains(Tags.of(peer.owner()))
                    && !peer.status().isPublished()
                    && !peer.leaving());
  }

  /**
   * Whether another Service is to bring the group's load balancer, whichever is reconciled first.
   * One with an address comes first, then one that is bound to a load balancer, then the one that
   * asks most of the load balancer, and then the oldest.
   */
  boolean awaitsLoadBalancer() {
    var request = input.request();
    var self =
        request.cluster().owners().stream()
            .filter(peer -> peer.owner().equals(request.owner()))
            .findFirst()
            .orElse(null);
    if (input.ownGroup().isEmpty() || self == null || !draft.errors.isEmpty()) {
      return false;
    }
    var order =
        comparing((Cluster.Peer peer) -> !peer.status().isPublished())
            .thenComparing(peer -> peer.status().isPublished() ? isGuest(peer) : !peer.bound())
            .thenComparingInt(
                peer -> peer.status().isPublished() ? 0 : -peer.sharing().ofHost().size())
            .thenComparing(peer -> peer.created())
            .thenComparing(peer -> peer.owner().name());
    // A Service that fails holds up only those that have less to lose than it has.
    boolean hasNothing = !self.status().isPublished() && input.target().isEmpty();
    if (awaits(
        peer ->
            peer.group().equals(input.group())
                && peer.owner().namespace().equals(self.owner().namespace())
                && (peer.region().equals(self.region()) || peer.region().isEmpty())
                && order.compare(peer, self) < 0
                && (peer.failure().isEmpty()
                    || (hasNothing
                        && (peer.status().isPublished() || (peer.bound() && !self.bound())))))) {
      return true;
    }
    if (!input.history().knownForLong()) {
      draft.await(
          "Waiting a moment for the other Services of the group.",
          Duration.ofSeconds(1),
          List.of());
    }
    return !input.history().knownForLong();
  }

  /** A load balancer that upstream made is bound too, but only its host names it. */
  private boolean isGuest(Cluster.Peer peer) {
    return peer.bound()
        && input.request().cluster().owners().stream()
                .filter(other -> other.loadBalancerId().equals(peer.loadBalancerId()))
                .count()
            > 1;
  }

  /** A wait for a host that has failed might never end, so it is an error. */
  private boolean awaits(Predicate<Cluster.Peer> isHost) {
    var host = input.peers().filter(isHost).min(comparing(peer -> peer.failure().isPresent()));
    if (host.isEmpty() || !draft.errors.isEmpty()) {
      return false;
    }
    // A change of the host's address requeues the owner, but a change of tags does not.
    var recheck = Duration.ofSeconds(input.target().filter(Claim::isGuest).isPresent() ? 120 : 5);
    host.get()
        .failure()
        .ifPresentOrElse(
            reason ->
                draft.errors.add(
                    new Problem(
                        Reason.LOAD_BALANCER_NOT_SHAREABLE,
                        "The group %s is to get its address from %s, which fails with %s."
                            .formatted(
                                input.group().orElseThrow(), input.describe(host.get()), reason),
                        "Correct or delete that Service, or give this one another group.")),
            () ->
                draft.await(
                    "Waiting for %s to get the group's address."
                        .formatted(input.describe(host.get())),
                    recheck,
                    List.of()));
    return true;
  }
}
