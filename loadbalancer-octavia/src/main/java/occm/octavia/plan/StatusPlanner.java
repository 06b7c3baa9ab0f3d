package occm.octavia.plan;

import java.util.TreeSet;
import occm.octavia.model.PublishedAddress;
import occm.octavia.model.StateAnnotation;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Evidence;

/** Decides what is saved on an owner about the load balancer that serves it. */
record StatusPlanner(PlanInput input, Draft draft, Claim claim) {
  /**
   * Saves {@code bound-to} while the evidence holds, for load balancers that lack the owner's UID.
   */
  void saveBinding() {
    // A guest's tag is added before its listeners, and must be removed even if they never come.
    boolean joins =
        claim.namesakeListeners().isEmpty()
            && (!claim.listeners().isEmpty() || draft.errors.isEmpty());
    if (!claim.isHost() && !joins) {
      return;
    }
    var ids = new TreeSet<String>();
    for (var old : input.claims().others()) {
      if (input.saved().isBoundTo(old.id()) && new DeletionPlanner(input, draft).isInvolved(old)) {
        ids.add(old.id());
      }
    }
    if (!claim.isHost() || !claim.isProvedBy(Evidence.SERVICE_UID)) {
      ids.add(claim.id());
    }
    draft.annotations.put(StateAnnotation.BOUND_TO, input.saved().sign(ids));
  }

  void publish(String address) {
    var hostname = input.spec().hostname();
    var suffix = input.settings().ingressSuffix();
    // kube-proxy must not bypass a load balancer that adds the PROXY header.
    boolean proxied =
        claim.listeners().stream()
            .flatMap(listener -> claim.observed().poolOf(listener).stream())
            .anyMatch(pool -> pool.pool().protocol().startsWith("PROXY"));
    if (hostname.isEmpty() && proxied && suffix.isPresent()) {
      hostname = address + "." + suffix.get();
    }
    var published =
        hostname.isEmpty()
            ? new PublishedAddress(address, "", proxied ? "Proxy" : "VIP")
            : new PublishedAddress("", hostname, "");
    draft.addresses.add(published);
    draft.annotations.put(StateAnnotation.LOAD_BALANCER_ID, claim.id());
    draft.annotations.put(StateAnnotation.ADDRESS, address);
    // Until the status has the new address, only moving-from shows that the old one was given up.
    if (input.saved().publishes(published)) {
      draft.annotations.put(StateAnnotation.MOVING_FROM, "");
    } else if (!input.saved().text(StateAnnotation.MOVING_FROM).isEmpty()) {
      draft.awaitsPublication = true;
    }
  }
}
