package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.observed.Answers;
import occm.octavia.model.observed.Observed;
import occm.octavia.model.spec.Request;
import occm.octavia.plan.certificate.CertificateGuard;
import occm.octavia.plan.certificate.CopyPlanner;
import occm.octavia.plan.check.PolicyValidator;
import occm.octavia.plan.check.QuotaValidator;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.History;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.Replacement;
import occm.octavia.plan.draft.TagEditor;
import occm.octavia.plan.placement.InvitationValidator;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.pool.PoolPlanner;
import occm.octavia.plan.pool.SharedProbeGuard;
import occm.octavia.plan.securitygroup.SecurityGroupPlanner;

/** Plans the steps that serve one owner, or that remove its resources. */
public final class Planner {
  private Planner() {}

  public static Plan plan(Request request, Observed observed, History history, Answers answers) {
    var input = PlanInput.of(request, observed, history, answers);
    return request.deleting()
        ? remove(input)
        : RebuildPlanner.plan(input).orElseGet(() -> serve(input));
  }

  private static Plan remove(PlanInput input) {
    var draft = new Draft();
    new AbandonedPortPlanner(input, draft).plan();
    new DeletionPlanner(input, draft).planAll();
    return finish(input, draft);
  }

  private static Plan serve(PlanInput given) {
    var putBack = new Replacement(given).putBack();
    var assessment = Assessment.of(putBack.orElse(given));
    var input = assessment.input();
    var errors = new ArrayList<>(assessment.findings().errors);
    var draft = draft(assessment, errors, putBack.isPresent());
    // Any obstacle to a replacement must be found before anything is deleted.
    var obstacles =
        new ArrayList<>(new QuotaValidator(input, assessment.placement()).errors(draft.steps));
    obstacles.addAll(input.permissions().refusals(draft.steps));
    obstacles.addAll(new PolicyValidator(input, assessment.placement()).errors(draft.steps));
    input.history().refusalOf(draft.steps).ifPresent(obstacles::add);
    boolean failed =
        draft.errors.stream()
            .anyMatch(error -> error.reason() != Reason.LOAD_BALANCER_CHILD_IN_ERROR);
    if (!obstacles.isEmpty()
        || (failed && Replacement.isAmong(draft.steps))
        || InvitationValidator.buildsInVain(draft)) {
      errors.addAll(draft.errors);
      errors.addAll(obstacles);
      draft = draft(assessment, errors, putBack.isPresent());
    }
    assessment.addWarnings(draft);
    return finish(input, draft);
  }

  /** Only has the members follow the Nodes. */
  static Plan refuse(Assessment assessment, List<Problem> errors) {
    var draft = draft(assessment, errors, false);
    draft.errors.retainAll(errors);
    return finish(assessment.input(), draft);
  }

  private static Plan finish(PlanInput input, Draft draft) {
    new CopyPlanner(input, draft).deleteUnused();
    guard(input, draft);
    return Plan.of(input, draft);
  }

  /** Every draft ends here, so no step reaches the cloud unchecked. */
  static void guard(PlanInput input, Draft draft) {
    input.claims().all().forEach(claim -> new SharedProbeGuard(input, draft, claim).apply());
    var refusals = input.permissions().refusals(draft.steps);
    if (!refusals.isEmpty()) {
      draft.steps.clear();
      draft.addresses.clear();
      draft.errors.addAll(refusals);
    }
    new CertificateGuard(input, draft).apply();
    new CopyPlanner(input, draft).store();
  }

  /** If {@code errors} is not empty, nothing is created or deleted, but members are updated. */
  private static Draft draft(Assessment assessment, List<Problem> errors, boolean putBack) {
    var input = assessment.input();
    var placement = assessment.placement();
    var draft = new Draft();
    draft.errors.addAll(errors);
    draft.warnings.addAll(input.request().warnings());
    if (putBack) {
      draft.unapplied(new Replacement(input).refusal());
    }
    new AbandonedPortPlanner(input, draft).plan();
    assessment.validate(draft);

    var target = input.target();
    if (target.isPresent()) {
      new UpdatePlanner(input, placement, draft, target.get()).plan();
    } else if (input.claims().refused(input.spec()).isEmpty()) {
      new CreationPlanner(input, placement, draft).planMissing();
    }
    if (!draft.addresses.isEmpty() && !putBack) {
      Replacement.forget(draft);
    }
    if (!draft.addresses.isEmpty() && input.saved().createSentAt().isPresent()) {
      draft.save(input.saved().toNoteAbandoned(List.of()));
    }
    if (draft.errors.isEmpty()) {
      new TagEditor(input).saveAppliedTags(draft);
    } else if (input.members().noneEligible().isEmpty()) {
      keepOldOnesServing(input, placement, draft);
    }
    return draft;
  }

  /** While a move is blocked, clients use the old load balancer, so its members are updated. */
  private static void keepOldOnesServing(PlanInput input, Placement placement, Draft draft) {
    // The addresses were chosen for the new load balancer, so the old must be on the same subnet.
    var subnetIds = placement.members().stream().map(members -> members.subnet().id()).toList();
    for (var old : input.claims().others()) {
      if (old.loadBalancer().isActive()
          && !input.mayHavePods(old)
          && input.ownership().statusHoldsAddressOf(old.loadBalancer())
          && old.members().stream().allMatch(member -> subnetIds.contains(member.subnetId()))) {
        new SecurityGroupPlanner(input, placement, draft).followNodePorts(old);
        new PoolPlanner(input, placement, draft, old.ref()).followNodes(old);
      }
    }
  }
}
