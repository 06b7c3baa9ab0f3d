package occm.octavia.plan.check;

import java.util.List;
import java.util.Optional;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.spec.Group;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.Placement;

/** Finds conflicts in a group. The Service that would change what serves gets the error. */
public record GroupValidator(PlanInput input, Placement placement, Claim claim) {
  private static final String ALL_OR_NONE = "Make all of its Services internal, or none";

  /** Whether the owner is, or would be, a guest by its group. */
  public boolean isGuest() {
    return claim.isGuest() && input.group().filter(claim::isOf).isPresent();
  }

  public void check(Draft draft) {
    var errors = draft.errors;
    // A guest has only its pool for a moment, while its listener is replaced.
    boolean hasJoined = !claim.listeners().isEmpty() || !claim.strayPools().isEmpty();
    if (isGuest()) {
      if (input.vip().family() == IpFamily.IPV4 || isPublic()) {
        // A guest that goes public before its host must still be able to restrict its ports.
        boolean waitsForHost = hasJoined && !isPublic();
        guestsExposure().ifPresent(waitsForHost ? draft::unapplied : errors::add);
      }
      if (!hasJoined) {
        for (var one : new RebuildValidator(input, placement, claim).differences()) {
          var has = one.actual().isEmpty() ? "none" : one.actual();
          var why =
              one.setting() + " asks for " + one.wanted() + ", but its load balancer has " + has;
          errors.add(conflict(why, "Give " + one.setting() + " the value that the others have"));
        }
      }
    } else if (claim.isHost() && input.group().filter(group -> !claim.isOf(group)).isPresent()) {
      input
          .group()
          .filter(_ -> input.ownGroup().isEmpty())
          .map(GroupValidator::groupWithoutLoadBalancer)
          .or(this::formerGroup)
          .ifPresent(errors::add);
    }
    if (claim.isHost() && claim.tags().stream().anyMatch(Group::isTag)) {
      hostsExposure().ifPresent(errors::add);
    }
  }

  /** Present if the host has left a group whose other Services still use its load balancer. */
  public Optional<Problem> formerGroup() {
    var own = input.group().map(Group::tag);
    return claim.otherListeners().stream()
        .flatMap(listener -> listener.tags().stream())
        .filter(tag -> claim.isHost() && Group.isTag(tag) && !own.equals(Optional.of(tag)))
        .findFirst()
        .map(
            _ ->
                new Problem(
                    Reason.LOAD_BALANCER_SHARED,
                    "This Service has left its group, but it owns load balancer %s, which the others still use."
                        .formatted(claim.id()),
                    "Put its group annotation back, move the others off first, or delete the Service and create it under another name."));
  }

  private Optional<Problem> guestsExposure() {
    var why =
        isPublic()
            ? "it is internal, but its load balancer has a floating IP"
            : "it is public, but its load balancer has no floating IP";
    return Optional.of(conflict(why, ALL_OR_NONE))
        .filter(_ -> input.vip().internal() == isPublic());
  }

  /** A Service that the cache does not show yet may be internal. */
  private Optional<Problem> hostsExposure() {
    boolean withdraws = isPublic() && input.vip().internal();
    boolean exposes =
        !isPublic() && input.vip().wantsFloatingIp() && placement.floating().isPresent();
    for (var user : claim.otherUsers()) {
      var peer = input.request().peerWith(List.of(user));
      if ((exposes
              && peer.map(other -> other.sharing().internal())
                  .orElse(user.startsWith(input.names().clusterPrefix())))
          || (withdraws
              && peer.filter(other -> !other.sharing().internal() && !other.leaving())
                  .isPresent())) {
        var who = peer.map(input::describe).orElse("another of its Services");
        var why = "it is %s, but %s is not".formatted(exposes ? "public" : "internal", who);
        return Optional.of(conflict(why, ALL_OR_NONE));
      }
    }
    return Optional.empty();
  }

  private boolean isPublic() {
    return input.isPublic(claim);
  }

  private Problem conflict(String why, String fix) {
    return new Problem(
        Reason.LOAD_BALANCER_GROUP_CONFLICT,
        "This Service disagrees with its group%s: %s."
            .formatted(input.group().map(group -> " " + group).orElse(""), why),
        fix + ", or give it another group.");
  }

  public static Problem groupWithoutLoadBalancer(Group group) {
    return new Problem(
        Reason.LOAD_BALANCER_NOT_FOUND,
        "The group %s has no load balancer, and only a Service in its own namespace can create that."
            .formatted(group),
        "Wait for one, or correct the group annotation.");
  }
}
