package occm.octavia.reconcile;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.model.ServiceName;
import occm.core.problem.Problem;
import occm.core.safety.Mode;
import occm.core.service.Progress;
import occm.core.service.ServiceAccess;
import occm.octavia.assess.Assessment;
import occm.octavia.execute.Pass;
import occm.octavia.observed.FreshReads;
import occm.octavia.observed.Snapshot;
import occm.octavia.observed.Subject;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.Plan;
import occm.octavia.settings.StateAnnotation;
import occm.octavia.step.OctaviaStep;
import occm.octavia.step.Step;
import occm.openstack.octavia.LoadBalancer;

/** One look at one Service's cloud, and the writes that can follow without waiting. */
record Reconcile(
    Machinery shared,
    ServiceAccess access,
    ReconcileCache memory,
    Inputs inputs,
    int round,
    boolean removing) {
  private static final Duration SOON = Duration.ofMillis(250);
  private static final int MOST_PASSES = 4;
  private static final int CHECKS_BEFORE_REBUILD = 2;

  /** Empty unless the snapshot shows that there is nothing to do. */
  Optional<Progress> confirm(Subject subject, Snapshot snapshot) {
    var assessment = shared.assessor().toEnsure(subject, snapshot, false);
    var plan = assessment.plan();
    if (plan.ingress().filter(subject::statusShows).isEmpty()) {
      return Optional.empty();
    }
    shared.reporter().warn(access.service(), memory, plan.warnings());
    return Optional.of(new Conclusion(this).ready(assessment));
  }

  Progress converge() {
    memory.settled = Optional.empty();
    memory.queuedToBoot = Optional.empty();
    shared.poller().forget(name());
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      long readAt = shared.order().now();
      var assessment = assessAfresh();
      var verdict = memory.brake.judge(assessment, inputs);
      var warnings = new ArrayList<>(assessment.plan().warnings());
      if (!verdict.held().isEmpty()) {
        warnings.add(Reporter.held(verdict.held(), inputs.mode()));
      }
      shared.reporter().warn(access.service(), memory, warnings);
      var due =
          memory.pacing.dueNow(verdict.run(), assessment.plan().pending(), shared.time().elapsed());
      var progress =
          due.isEmpty()
              ? Optional.of(new Conclusion(this).of(assessment, verdict.held()))
              : waits()
                  .reasonToWait(assessment.plan(), due)
                  .or(() -> write(assessment, due, verdict.isDrift(), readAt));
      if (progress.isPresent()) {
        return progress.get();
      }
    }
    return new Progress.Failed(
        List.of(
            new Problem(
                "LoadBalancerUnsettled",
                "Neutron accepted each change, yet still differs from the Service.",
                "Check whether something else edits the same resources.")));
  }

  private Assessment assessAfresh() {
    var subject = shared.assessor().subject(memory.withMoveUnderWay(access.service()));
    var reads = new FreshReads(shared.cloud());
    boolean missingForLong =
        memory
            .missingSinceRound
            .filter(since -> round - since >= CHECKS_BEFORE_REBUILD)
            .isPresent();
    var assessment =
        removing
            ? shared.assessor().toRemove(subject, reads)
            : shared.assessor().toEnsure(subject, reads, missingForLong);
    var target = assessment.target().map(Claim::loadBalancer);
    // In another project everything looks deleted.
    if (removing || target.isEmpty()) {
      shared.projectCheck().requireOwnProject();
    }
    if (target.isEmpty() && subject.isPublished()) {
      memory.missingSinceRound = memory.missingSinceRound.or(() -> Optional.of(round));
    } else {
      memory.missingSinceRound = Optional.empty();
    }
    if (target
        .filter(root -> root.provisioningStatus().equals(LoadBalancer.PENDING_CREATE))
        .isPresent()) {
      shared.slots().occupy(name());
    } else if (!OctaviaStep.CreateLoadBalancer.isAmong(assessment.plan().steps())
        || inputs.mode() == Mode.PAUSED) {
      shared.slots().release(name());
    }
    if (assessment.plan().pending().isEmpty()) {
      memory.waiting = Optional.empty();
    }
    memory.pacing.observed(assessment.situation(), shared.time().elapsed());
    shared.checks().readAfresh(assessment.situation().observed());
    shared
        .reporter()
        .operatingStatus(name(), target.filter(_ -> !removing).map(LoadBalancer::operatingStatus));
    return assessment;
  }

  /** Empty if all was done at once, so that the next look can follow. */
  private Optional<Progress> write(
      Assessment assessment, List<Step> steps, Predicate<Step> isDrift, long readAt) {
    var plan = assessment.plan();
    var ids = assessment.situation().claims().all().stream().map(Claim::id).toList();
    access.requireCurrent();
    annotate(plan);
    if (!shared.order().begin(ids, readAt)) {
      return Optional.of(
          new Progress.Working("Another Service is changing the load balancer.", SOON));
    }
    Pass pass;
    try {
      pass = Pass.run(steps, shared.tools());
    } finally {
      shared.order().end(ids);
    }
    memory.pacing.ran(pass, shared.time().elapsed());
    memory.changedCloud |= !pass.done().isEmpty();
    shared.reporter().repaired(access.service(), pass.done().stream().filter(isDrift).toList());
    if (pass.failures().stream()
        .anyMatch(failure -> failure.step() instanceof OctaviaStep.CreateLoadBalancer)) {
      shared.slots().release(name());
    }
    // Without tags, nothing else would show that a load balancer with no members yet is ours.
    pass.pendingId()
        .filter(
            _ ->
                pass.done().stream()
                    .anyMatch(
                        step ->
                            step instanceof OctaviaStep.CreateLoadBalancer create
                                && create.tags().isEmpty()))
        .ifPresent(
            id ->
                access.annotate(
                    Map.of(
                        StateAnnotation.BOUND_TO.annotation(),
                        StateAnnotation.signed(access.service(), id))));
    var problems =
        Stream.concat(plan.errors().stream(), pass.failures().stream().map(Pass.Failure::problem))
            .toList();
    var pending =
        pass.pendingId()
            .map(id -> waits().await(id, statusAfter(pass.done()), problems))
            .or(
                () ->
                    plan.pending()
                        .map(
                            root -> waits().await(root.id(), root.provisioningStatus(), problems)));
    return pending.or(
        () -> Optional.of(problems).filter(found -> !found.isEmpty()).map(Progress.Failed::new));
  }

  Waits waits() {
    return new Waits(shared, name(), memory, inputs);
  }

  void annotate(Plan plan) {
    memory.noted(plan.annotations());
    access.annotate(memory.brake.withRecord(plan.annotations(), access.service(), inputs.mode()));
  }

  private static String statusAfter(List<Step> done) {
    if (OctaviaStep.CreateLoadBalancer.isAmong(done)) {
      return LoadBalancer.PENDING_CREATE;
    }
    return done.stream().anyMatch(OctaviaStep.DeleteLoadBalancer.class::isInstance)
        ? LoadBalancer.PENDING_DELETE
        : LoadBalancer.PENDING_UPDATE;
  }

  ServiceName name() {
    return access.service().name();
  }
}
