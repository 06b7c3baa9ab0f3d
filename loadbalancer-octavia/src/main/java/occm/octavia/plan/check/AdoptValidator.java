package occm.octavia.plan.check;

import java.util.List;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.PlanInput;

/** Finds an {@code adopt} that leads to nothing which the owner could take over. */
public record AdoptValidator(PlanInput input) {

  /**
   * An owner without a load balancer must not get a new address instead. One that has its own
   * serves on.
   */
  public void check(List<Problem> errors, List<Problem> warnings) {
    var target = input.spec().target();
    var id = target.adopt();
    if (id.isEmpty() || id.equals(target.loadBalancerId())) {
      return;
    }
    var named = input.claims().all().stream().filter(claim -> claim.id().equals(id)).findFirst();
    if (named.filter(this::isUnrelated).isPresent()) {
      (input.target().isEmpty() ? errors : warnings)
          .add(
              new Problem(
                  Reason.LOAD_BALANCER_NOT_OURS,
                  "adopt names load balancer %s, which neither bears this Service's name nor was left by deletion-protection, so it was left alone."
                      .formatted(id),
                  "Remove adopt, or correct it. To share that load balancer, use load-balancer-id or group."));
    } else if (named.isEmpty() && isNew() && !id.equals(target.recreate())) {
      errors.add(
          new Problem(
              Reason.LOAD_BALANCER_NOT_FOUND,
              "adopt is \"%s\", but the project has no such load balancer.".formatted(id),
              "Remove adopt to get a new load balancer and address, or correct it."));
    }
  }

  /** A namesake, a protected load balancer and a guest's listeners have their own messages. */
  private boolean isUnrelated(Claim claim) {
    return claim.isGuest()
        && claim.listeners().isEmpty()
        && input.group().filter(claim::isOf).isEmpty();
  }

  /** A GitOps tool puts adopt back, long after the load balancer that it names was rebuilt. */
  private boolean isNew() {
    return input.claims().all().isEmpty()
        && !input.status().isPublished()
        && input.saved().move().isEmpty();
  }
}
