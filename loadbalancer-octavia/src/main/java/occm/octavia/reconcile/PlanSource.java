package occm.octavia.reconcile;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.FreshReads;
import occm.octavia.cloud.MemberCache;
import occm.octavia.cloud.Observer;
import occm.octavia.model.KnownAbsent;
import occm.octavia.model.Observed;
import occm.octavia.model.Request;
import occm.octavia.model.Step;
import occm.octavia.model.StepResults;
import occm.octavia.plan.History;
import occm.octavia.plan.NextWrite;
import occm.octavia.plan.Plan;

/** Plans from the fewest reads that will do: a snapshot, an earlier read, or all afresh. */
record PlanSource(
    Cloud cloud, DriftChecks driftChecks, MemberCache members, MemberFollower follower) {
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
    var untouched =
        basis.isEmpty() && cache.untouched.round() == cache.round
            ? cache.untouched
            : UntouchedPools.NONE;
    // Whatever goes wrong from here on, the next try reads everything.
    cache.basis = Optional.empty();
    cache.untouched = UntouchedPools.NONE;
    var following = basis.flatMap(known -> follower.plan(known, request, cache.round, history));
    if (following.isPresent()) {
      cache.basis = basis;
      return following.get();
    }
    return previous
        .filter(_ -> basis.isEmpty())
        .flatMap(pass -> confirm(pass, request, history))
        .map(plan -> asBasis(plan, cache))
        .orElseGet(() -> readAndPlan(request, history, untouched, cache));
  }

  /** Notes what the next plan may take from this one. After any failure, that is nothing. */
  void ran(Plan plan, List<Step> steps, StepResults result, ReconcileCache cache) {
    follower.ran(steps, result);
    boolean wentWell = result.failures().isEmpty() && result.busy().isEmpty();
    cache.basis = cache.basis.filter(_ -> wentWell).map(basis -> basis.after(result.done()));
    if (wentWell && cache.basis.isEmpty() && result.pendingId().isPresent()) {
      cache.untouched = UntouchedPools.by(result.done(), plan.input().observed(), cache.round);
    }
  }

  /** After writes to Neutron alone, only those are read back. Empty if that shows more to do. */
  private Optional<Plan> confirm(Pass pass, Request request, History history) {
    var reads = new FreshReads(cloud);
    var observed = new Observer(cloud, reads).after(pass.steps(), pass.observed(), request);
    return Optional.of(new PlanLoader(cloud, reads).plan(request, observed, history))
        .filter(plan -> plan.steps().isEmpty());
  }

  private KnownAbsent absent(Request request, ReconcileCache cache) {
    return KnownAbsent.afterDeleting(
        cache.deleted.filter(_ -> request.deleting()), request.names(), driftChecks.lastListed());
  }

  private Plan readAndPlan(
      Request request, History history, UntouchedPools untouched, ReconcileCache cache) {
    var reads = new FreshReads(cloud, absent(request, cache));
    var pools = new PoolReader(reads, members, untouched);
    var observed = new Observer(cloud, reads).observe(request, pools::withChildren);
    while (true) {
      var plan = new PlanLoader(cloud, reads).plan(request, observed, history);
      if (!pools.hasPutOff(_ -> true)) {
        return asBasis(plan, cache);
      }
      var next = NextWrite.of(plan).filter(_ -> cache.drift.judge(plan).held().isEmpty());
      Predicate<String> needed = id -> next.isEmpty() || next.get().poolIds().contains(id);
      if (!pools.hasPutOff(needed)) {
        return next.orElseThrow().aloneIn(plan);
      }
      observed = pools.catchUp(observed, needed);
    }
  }

  private Plan asBasis(Plan plan, ReconcileCache cache) {
    cache.basis = follower.basisOf(plan, cache.round);
    return plan;
  }
}
