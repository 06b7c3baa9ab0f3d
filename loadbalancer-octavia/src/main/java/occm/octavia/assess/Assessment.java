package occm.octavia.assess;

import java.util.Optional;
import occm.octavia.observed.Subject;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.Plan;
import occm.octavia.plan.Situation;

/** A plan, with what it was made from. */
public record Assessment(Situation situation, Plan plan) {
  public Subject subject() {
    return situation.subject();
  }

  public Optional<Claim> target() {
    return situation.claims().target();
  }
}
