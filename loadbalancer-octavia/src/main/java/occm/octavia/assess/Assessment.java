package occm.octavia.assess;

import java.util.Optional;
import occm.octavia.observed.Subject;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.Plan;
import occm.octavia.plan.PlanInput;

/** A plan, with what it was made from. */
public record Assessment(PlanInput situation, Plan plan) {
  public Subject subject() {
    return situation.subject();
  }

  public Optional<Claim> target() {
    return situation.claims().target();
  }
}
