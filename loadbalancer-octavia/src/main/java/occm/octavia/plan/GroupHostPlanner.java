package occm.octavia.plan;

import static java.util.Comparator.comparing;

import java.util.Optional;
import java.util.function.Predicate;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Cluster;
import occm.octavia.model.Tags;
import occm.octavia.ownership.Claim;

/** Decides whether an owner must wait for the Service that is to give its group an address. */
record GroupHostPlanner(PlanInput input, Draft draft) {
  /** Only once the host has its address does it show whether the load balancer is public. */
  boolean awaitsAddressOf(Claim claim) {
    return claim.isGuest()
        && input.group().filter(claim::isOf).isPresent()
        && claim.listeners().isEmpty()
        && awaits(
            peer ->
                claim.loadBalancer().tags().contains(Tags.of(peer.owner()))
                    && !peer.status().isPublished()
                    && !peer.leaving());
  }

  /**
   * A Service that has an address, or else a load balancer, brings the group's. If one with less
   * made that, the other would have to move.
   */
  boolean awaitsLoadBalancer() {
    var saved = input.saved();
    // Two that are bound must not wait for each other.
    boolean bound = !input.spec().target().adopt().isEmpty() || !saved.boundTo().isEmpty();
    return input.ownGroup().isPresent()
        && !input.status().isPublished()
        && awaits(
            peer ->
                peer.group().equals(input.group())
                    && peer.owner().namespace().equals(input.request().owner().namespace())
                    && peer.region().equals(saved.region())
                    && (peer.status().isPublished() || (peer.bound() && !bound)));
  }

  /** A wait for a host that has failed might never end, so it is an error. */
  private boolean awaits(Predicate<Cluster.Peer> isHost) {
    var host =
        input.request().peers().filter(isHost).min(comparing(peer -> peer.failure().isPresent()));
    if (host.isEmpty() || !draft.errors.isEmpty()) {
      return false;
    }
    var owner = host.get().owner();
    host.get()
        .failure()
        .ifPresentOrElse(
            reason ->
                draft.errors.add(
                    new Problem(
                        Reason.LOAD_BALANCER_NOT_SHAREABLE,
                        "The group %s is to get its address from %s, which fails with %s."
                            .formatted(
                                input.group().orElseThrow(),
                                input.request().describe(owner),
                                reason),
                        "Correct or delete that Service, or give this one another group.")),
            () -> draft.awaitedHost = Optional.of(owner));
    return true;
  }
}
