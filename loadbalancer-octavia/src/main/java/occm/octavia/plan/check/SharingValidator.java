package occm.octavia.plan.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.RebuildAdvice;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;

/** Decides whether an owner may put its listeners on an existing load balancer. */
public record SharingValidator(PlanInput input, Claim claim) {
  private static final String OWN_ONE =
      "Remove loadbalancer.openstack.org/load-balancer-id to get one of its own.";

  /** With {@code byGroup}, the group's rules replace the rules for sharing by ID. */
  public List<Problem> errors(boolean byGroup) {
    var errors = new ArrayList<Problem>();
    var target = input.spec().target();
    for (var foreign : input.claims().foreign()) {
      if (target.pointsAt(foreign.id())) {
        errors.add(namesake(foreign.loadBalancer()));
      }
    }
    for (var listener : claim.namesakeListeners()) {
      errors.add(namesake("Listener " + listener.id(), claim.id()));
    }
    if (!claim.isHost() && !byGroup) {
      whyNotGuest().ifPresent(errors::add);
    }
    if (target.recreate().equals(claim.id())
        && !input.isToBeRecreated(claim)
        && !(byGroup
            && !claim.otherUsers().isEmpty()
            && input.ownership().othersAskToRecreate(claim))) {
      errors.add(sharedRecreate(claim));
    }
    var wanted = input.listeners().stream().map(ListenerSpec::key).toList();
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
            .map(input::describe)
            .orElse("a listener that is not this Service's");
    return new Problem(
        Reason.LOAD_BALANCER_PORT_IN_USE,
        "%s is held by %s.".formatted(ListenerKey.of(holder), whose),
        "Choose another port.");
  }

  public static Problem namesake(String what, String loadBalancerId) {
    return new Problem(
        Reason.LOAD_BALANCER_NOT_OURS,
        "%s bears this Service's name, but nothing shows that it is this cluster's, so it was left alone."
            .formatted(what),
        "If it is another cluster's, rename the Service or give each cluster its own --cluster-name. If it is this Service's, as after a restore, "
            + "annotate the Service with loadbalancer.openstack.org/adopt: "
            + loadBalancerId
            + ". That works once the servers of its members have gone; until then the operator must run adopt --apply with that ID.");
  }

  public static Problem namesake(LoadBalancer root) {
    if (!root.tags().contains(Tags.PROTECTED)) {
      return namesake("Load balancer " + root.id(), root.id());
    }
    return new Problem(
        Reason.LOAD_BALANCER_PROTECTED,
        "Load balancer %s bears this Service's name, and another Service gave it deletion protection, so it was left alone."
            .formatted(root.id()),
        "To take it over with its address, annotate the Service with loadbalancer.openstack.org/adopt: %s. If it is another cluster's, the operator must run adopt --apply with that ID. Otherwise rename the Service."
            .formatted(root.id()));
  }

  private static Problem sharedRecreate(Claim claim) {
    return new Problem(
        Reason.LOAD_BALANCER_SHARED,
        "Load balancer %s was not recreated, since this Service is not its only user."
            .formatted(claim.id()),
        "Remove "
            + RebuildAdvice.RECREATE
            + ", or move the other Services off it first. A group is rebuilt once all its Services ask for that.");
  }
}
