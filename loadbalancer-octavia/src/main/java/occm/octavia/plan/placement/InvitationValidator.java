package occm.octavia.plan.placement;

import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Step;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;

/** Builds the messages for an owner whose namespace is not invited. */
public record InvitationValidator(PlanInput input) {
  /** Present if the owner asks to join or adopt a load balancer, and may not. */
  public Optional<Problem> refusal() {
    return input.claims().refused(input.spec()).flatMap(this::problem);
  }

  /** An existing guest keeps serving without an invitation, but may open nothing new. */
  public Optional<Problem> ofSettledGuest() {
    var more = " This Service's ports serve on, but it may open no more.";
    var refusal =
        input.target().filter(claim -> !claim.listeners().isEmpty()).flatMap(this::problem);
    return refusal.map(problem -> problem.reworded(problem.cause() + more, problem.fix()));
  }

  /** No load balancer is created to wait for an address that the Service is not invited to. */
  public static boolean buildsInVain(Draft draft) {
    return Step.any(draft.steps, OctaviaAction.CreateLoadBalancer.class)
        && draft.hasError(Reason.LOAD_BALANCER_NOT_INVITED);
  }

  private Optional<Problem> problem(Claim claim) {
    var group = input.group().filter(_ -> claim.isGuest());
    var resource =
        group
            .map(one -> "The load balancer of the group " + one)
            .orElse("Load balancer " + claim.id());
    var setting = group.isPresent() ? "group" : claim.isGuest() ? "load-balancer-id" : "adopt";
    return claim.uninvited().map(why -> why.problem(resource, input.owner(), "remove " + setting));
  }
}
