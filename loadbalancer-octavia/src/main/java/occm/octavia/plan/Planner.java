package occm.octavia.plan;

import java.util.Map;
import occm.octavia.model.Lookup;

/** Plans one owner: towards its load balancer, or towards nothing. */
public final class Planner {
  /** A plan, or the lookup that must be answered before there can be one. */
  public sealed interface Result permits Plan, Needs {}

  public record Needs(Lookup<?> lookup) implements Result {}

  private Planner() {}

  /** Each answer has the type that its lookup declares. */
  public static Result plan(PlanInput input, Map<Lookup<?>, Object> answers) {
    var draft = new Draft();
    if (input.request().deleting()) {
      new DeletionPlanner(input, draft).planAll();
      return draft.toPlan(input);
    }
    draft.errors.addAll(input.request().errors());
    draft.warnings.addAll(input.request().warnings());
    try {
      serve(input, new PlacementPlanner(input, new Answers(answers), draft.errors).plan(), draft);
      return draft.toPlan(input);
    } catch (Answers.Missing missing) {
      return new Needs(missing.lookup);
    }
  }

  private static void serve(PlanInput input, Placement placement, Draft draft) {
    new SpecValidator(input).check(draft);
    draft.warnings.addAll(placement.members().warnings());
    var target = input.claims().target();
    if (target.isPresent()) {
      new UpdatePlanner(input, placement, draft, target.get()).plan();
    } else {
      new CreationPlanner(input, placement, draft).planMissing();
    }
    if (draft.errors.isEmpty()) {
      new TagEditor(input).saveAppliedTags(draft);
    } else if (input.spec().members().noneEligible().isEmpty()) {
      keepOldOnesServing(input, placement, draft);
    }
  }

  /**
   * While a move to another load balancer is blocked, clients still use the old one, so its members
   * follow the Nodes.
   */
  private static void keepOldOnesServing(PlanInput input, Placement placement, Draft draft) {
    // The members' addresses were chosen for the new one, and fit the old only on the same subnet.
    var subnetId = placement.members().subnet().id();
    for (var old : input.claims().others()) {
      if (old.loadBalancer().isActive()
          && input.ownership().statusHoldsAddressOf(old.loadBalancer())
          && old.members().stream().allMatch(member -> member.subnetId().equals(subnetId))) {
        new MemberPlanner(input, placement, draft, old.ref()).followNodes(old);
      }
    }
  }
}
