package occm.octavia.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.ListenerKey;
import occm.octavia.model.ListenerSpec;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.Listener;

/** Decides whether an owner may put its listeners on an existing load balancer. */
record SharingValidator(PlanInput input, Claim claim) {
  private static final String OWN_ONE =
      "Remove loadbalancer.openstack.org/load-balancer-id to get one of its own.";

  /** A guest {@code byGroup} has that group's rules in place of those for an ID. */
  List<Problem> errors(boolean byGroup) {
    var errors = new ArrayList<Problem>();
    var target = input.spec().target();
    for (var foreign : input.claims().foreign()) {
      if (target.pointsAt(foreign.id())) {
        errors.add(Problems.namesake(foreign.loadBalancer()));
      }
    }
    for (var listener : claim.namesakeListeners()) {
      errors.add(Problems.namesake("Listener " + listener.id(), claim.id()));
    }
    if (!claim.isHost() && !byGroup) {
      whyNotGuest().ifPresent(errors::add);
    }
    if (target.recreate().equals(claim.id())
        && !input.isToBeRecreated(claim)
        && !(byGroup
            && !claim.otherUsers().isEmpty()
            && input
                .ownership()
                .allAgree(claim, peer -> peer.wishes().recreate().equals(claim.id())))) {
      errors.add(Problems.sharedRecreate(claim));
    }
    var wanted = input.spec().listeners().stream().map(ListenerSpec::key).toList();
    for (var listener : claim.otherListeners()) {
      if (wanted.contains(ListenerKey.of(listener))
          && !claim.namesakeListeners().contains(listener)) {
        errors.add(portTaken(listener));
      }
    }
    return errors;
  }

  private Optional<Problem> whyNotGuest() {
    var root = claim.loadBalancer();
    if (!input.hasTags()) {
      return refusal("sharing needs Octavia 2.5", OWN_ONE);
    }
    if (input.vip().internal()) {
      return refusal("an internal Service cannot share", OWN_ONE);
    }
    int most = input.settings().maxShared();
    boolean isNew =
        Collections.disjoint(root.tags(), claim.ownNames()) && claim.listeners().isEmpty();
    if (isNew && claim.otherUsers().size() >= most) {
      return refusal(
          "it already has %d Services".formatted(claim.otherUsers().size()),
          "Raise max-shared-lb, which is %d. Or: %s".formatted(most, OWN_ONE));
    }
    if (Addresses.familyOf(root.vipAddress()) == IpFamily.IPV4 && !input.isPublic(claim)) {
      return refusal(
          "it has no floating IP, and only its owner may give it one",
          "Attach one. Or: " + OWN_ONE);
    }
    return Optional.empty();
  }

  private Optional<Problem> refusal(String why, String fix) {
    var cause = "This Service cannot share load balancer %s: %s.".formatted(claim.id(), why);
    return Optional.of(new Problem(Reason.LOAD_BALANCER_NOT_SHAREABLE, cause, fix));
  }

  private Problem portTaken(Listener holder) {
    var whose =
        input
            .request()
            .peerWith(holder.tags())
            .map(peer -> input.request().describe(peer.owner()))
            .orElse("a listener that is not this Service's");
    return new Problem(
        Reason.LOAD_BALANCER_PORT_IN_USE,
        "%s is held by %s.".formatted(ListenerKey.of(holder), whose),
        "Choose another port.");
  }
}
