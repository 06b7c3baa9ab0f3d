package occm.octavia.reconcile;

import java.util.List;
import java.util.Optional;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.FreshReads;
import occm.octavia.cloud.Observer;
import occm.octavia.model.KnownAbsent;
import occm.octavia.model.Observed;
import occm.octavia.model.Request;
import occm.octavia.model.Step;
import occm.octavia.plan.History;
import occm.octavia.plan.Plan;
import occm.octavia.plan.PlanInput;

/** Plans from the fewest reads that will do: a snapshot, an earlier read, or all afresh. */
record PlanSource(Cloud cloud, DriftChecks driftChecks, MemberFollower follower) {
  /** What one pass of a reconcile read, and the steps that it ran. */
  record Pass(Observed observed, List<Step> steps) {}

  /** A change of members that meets a drift check goes on from that check's snapshot. */
  void renewBasis(Request request, ReconcileCache cache) {
    if (!request.deleting()
        && cache.basis.filter(basis -> basis.round() != cache.round).isPresent()) {
      // If the snapshot fails, the next try reads everything.
      cache.basis = Optional.empty();
      cache.basis =
          fromSnapshot(request, cache).flatMap(plan -> follower.basisOf(plan, cache.round));
    }
  }

  Optional<Plan> fromSnapshot(Request request, ReconcileCache cache) {
    return driftChecks
        .snapshot(request)
        .map(
            reads ->
                new PlanLoader(cloud, reads)
                    .plan(request.with(cache.withRemembered(request.saved()))));
  }

  Plan afresh(Request request, Optional<Pass> previous, History history, ReconcileCache cache) {
    var basis = cache.basis;
    // Whatever goes wrong from here on, the next try reads everything.
    cache.basis = Optional.empty();
    var following = basis.flatMap(known -> follower.plan(known, request, cache.round, history));
    var plan =
        following
            .or(
                () ->
                    previous
                        .filter(_ -> basis.isEmpty())
                        .flatMap(pass -> confirm(pass, request, history)))
            .orElseGet(() -> readAndPlan(request, history, absent(request, cache)));
    cache.basis = following.isPresent() ? basis : follower.basisOf(plan, cache.round);
    return plan;
  }

  /** After writes to Neutron alone, only those are read back. Empty if that shows more to do. */
  private Optional<Plan> confirm(Pass pass, Request request, History history) {
    var reads = new FreshReads(cloud);
    var observed = new Observer(cloud, reads).after(pass.steps(), pass.observed(), request);
    return Optional.of(new PlanLoader(cloud, reads).plan(PlanInput.of(request, observed, history)))
        .filter(plan -> plan.steps().isEmpty());
  }

  private KnownAbsent absent(Request request, ReconcileCache cache) {
    return KnownAbsent.afterDeleting(
        cache.deleted.filter(_ -> request.deleting()), request.names(), driftChecks.lastListed());
  }

  private Plan readAndPlan(Request request, History history, KnownAbsent absent) {
    var plan = new PlanLoader(cloud, new FreshReads(cloud, absent)).plan(request, history);
    driftChecks.rememberMembers(plan.input().observed());
    return plan;
  }
}
