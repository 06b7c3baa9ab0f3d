package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Lookup;

/** Plans one owner: towards its load balancer, or towards nothing. */
public final class Planner {
  /** A plan, or the lookup that must be answered before there can be one. */
  public sealed interface Result permits Plan, Needs {}

  public record Needs(Lookup<?> lookup) implements Result {}

  private Planner() {}

  /** Each answer has the type that its lookup declares. */
  public static Result plan(PlanInput input, Map<Lookup<?>, Object> known) {
    var answers = new Answers(known);
    try {
      return input.request().deleting() ? remove(input, answers) : serve(input, answers);
    } catch (Answers.Missing missing) {
      return new Needs(missing.lookup);
    }
  }

  private static Plan remove(PlanInput input, Answers answers) {
    var draft = new Draft();
    new AbandonedPortPlanner(input, answers, draft).plan();
    new DeletionPlanner(input, draft).planAll();
    new CertificateGuard(input, answers, draft).apply();
    return draft.toPlan(input);
  }

  private static Plan serve(PlanInput given, Answers answers) {
    var putBack = new Replacement(given).putBack(answers);
    var input = new SpecResolver(putBack.orElse(given), answers).resolve();
    var errors = new ArrayList<>(input.request().errors());
    var placement = new PlacementPlanner(input, answers, errors).plan();
    var isolation = new IsolationValidator(input);
    var policies =
        input.request().cluster().policies().stream()
            .map(policy -> new PolicyValidator(policy, input, placement, answers))
            .toList();
    errors.addAll(isolation.errors(answers));
    policies.forEach(policy -> errors.addAll(policy.errors()));
    var draft = draft(input, placement, answers, errors, putBack.isPresent());

    // Whatever stands in the way of a replacement must stop it before anything is deleted.
    var obstacles =
        new ArrayList<>(new QuotaValidator(input, placement, answers).errors(draft.steps));
    obstacles.addAll(isolation.errors(draft.steps));
    for (var policy : policies) {
      obstacles.addAll(policy.errors(draft.steps));
    }
    boolean failed =
        draft.errors.stream()
            .anyMatch(error -> error.reason() != Reason.LOAD_BALANCER_CHILD_IN_ERROR);
    if (!obstacles.isEmpty() || (failed && Replacement.isAmong(draft.steps))) {
      errors.addAll(draft.errors);
      errors.addAll(obstacles);
      draft = draft(input, placement, answers, errors, putBack.isPresent());
    }
    new CertificateGuard(input, answers, draft).apply();
    return draft.toPlan(input);
  }

  /**
   * With any error at the start, nothing is created or deleted, and only members follow the Nodes.
   */
  private static Draft draft(
      PlanInput input,
      Placement placement,
      Answers answers,
      List<Problem> errors,
      boolean putBack) {
    var draft = new Draft();
    draft.errors.addAll(errors);
    draft.warnings.addAll(input.request().warnings());
    if (putBack) {
      draft.unapplied(new Replacement(input).refusal());
    }
    new AbandonedPortPlanner(input, answers, draft).plan();
    new SpecValidator(input).check(draft);
    draft.errors.addAll(new ProviderValidator(input, answers).errors());
    placement.members().forEach(members -> members.report(draft));
    var target = input.claims().target();
    if (target.isPresent()) {
      new UpdatePlanner(input, placement, draft, target.get()).plan();
    } else {
      new CreationPlanner(input, placement, draft).planMissing();
    }
    if (!draft.addresses.isEmpty() && !putBack) {
      Replacement.forget(draft);
    }
    if (draft.errors.isEmpty()) {
      new TagEditor(input).saveAppliedTags(draft);
    } else if (input.spec().members().noneEligible().isEmpty()) {
      keepOldOnesServing(input, placement, draft);
    }
    return draft;
  }

  /**
   * While a move to another load balancer is blocked, clients still use the old one, so its members
   * follow the Nodes.
   */
  private static void keepOldOnesServing(PlanInput input, Placement placement, Draft draft) {
    // The members' addresses were chosen for the new one, and fit the old only on the same subnet.
    var subnetIds = placement.members().stream().map(members -> members.subnet().id()).toList();
    for (var old : input.claims().others()) {
      if (old.loadBalancer().isActive()
          && !input.mayHavePods(old)
          && input.ownership().statusHoldsAddressOf(old.loadBalancer())
          && old.members().stream().allMatch(member -> subnetIds.contains(member.subnetId()))) {
        new PoolPlanner(input, placement, draft, old.ref()).followNodes(old);
      }
    }
  }
}
