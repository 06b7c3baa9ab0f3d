package occm.octavia.reconcile;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.model.Condition;
import occm.core.model.Ingress;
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
import occm.octavia.settings.Memo;
import occm.octavia.step.OctaviaStep;
import occm.octavia.step.Step;
import occm.openstack.octavia.LoadBalancer;

/** One look at one Service's cloud, and the writes that can follow without waiting. */
record Reconcile(
    Machinery shared,
    ServiceAccess access,
    Memory memory,
    Inputs inputs,
    int round,
    boolean removing) {
  private static final Duration POLLER_BACKSTOP = Duration.ofMinutes(1);
  private static final Duration SOON = Duration.ofMillis(250);
  private static final Duration WHILE_IN_DOUBT = Duration.ofSeconds(4);
  private static final Duration STUCK_AFTER = Duration.ofMinutes(10);
  private static final int MOST_PASSES = 4;
  private static final int CHECKS_BEFORE_REBUILD = 2;

  /** Empty unless the snapshot shows that there is nothing to do. */
  Optional<Progress> confirm(Subject subject, Snapshot snapshot) {
    var assessment = shared.assessor().toEnsure(subject, snapshot, false);
    var plan = assessment.plan();
    boolean published =
        plan.ingress()
            .filter(
                wanted ->
                    subject.service().ingress().stream()
                        .anyMatch(
                            entry ->
                                entry.ip().equals(wanted.ip())
                                    && entry.hostname().equals(wanted.hostname())))
            .isPresent();
    if (!published) {
      return Optional.empty();
    }
    shared.reporter().warn(access.service(), memory, plan.warnings());
    return Optional.of(ready(assessment));
  }

  Progress converge() {
    memory.settled = Optional.empty();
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
              ? Optional.of(conclude(assessment, verdict.held()))
              : reasonToWait(assessment.plan(), due)
                  .or(() -> write(assessment, due, verdict.isDrift(), readAt));
      if (progress.isPresent()) {
        return progress.get();
      }
    }
    return failed(
        List.of(
            new Problem(
                "LoadBalancerUnsettled",
                "Neutron accepted each change, yet still differs from the Service.",
                "Check whether something else edits the same resources.")));
  }

  /** What a wait has come to by now. */
  Progress waited(Memory.Waiting waiting) {
    if (shared.time().elapsed().minus(waiting.since()).compareTo(STUCK_AFTER) < 0) {
      return waiting.progress() instanceof Progress.Working working
          ? new Progress.Working(
              working.activity(),
              memory
                  .pacing
                  .joinAt()
                  .map(then -> then.minus(shared.time().elapsed()))
                  .orElse(POLLER_BACKSTOP))
          : waiting.progress();
    }
    shared.slots().release(name());
    return failed(
        List.of(
            new Problem(
                "LoadBalancerStuck",
                "Load balancer %s has been pending for over %d minutes, and Octavia takes no change to it."
                    .formatted(waiting.loadBalancerId(), STUCK_AFTER.toMinutes()),
                "Ask the cloud's operator to fail it over, or to set it to ERROR.")));
  }

  private Assessment assessAfresh() {
    var subject = shared.assessor().subject(access.service());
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
    } else if (assessment.plan().steps().stream()
            .noneMatch(OctaviaStep.CreateLoadBalancer.class::isInstance)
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

  private Optional<Progress> reasonToWait(Plan plan, List<Step> steps) {
    if (memory.pacing.doubts(steps)) {
      return Optional.of(inDoubt());
    }
    if (steps.stream()
        .filter(OctaviaStep.class::isInstance)
        .limit(1)
        .anyMatch(OctaviaStep.CreateLoadBalancer.class::isInstance)) {
      var delay = memory.pacing.nextBoot().map(then -> then.minus(shared.time().elapsed()));
      if (delay.isPresent()) {
        return Optional.of(
            new Progress.Working(
                "The last load balancer went into ERROR, so the next one waits.", delay.get()));
      }
      if (!shared.slots().take(name())) {
        return Optional.of(
            new Progress.Working(
                "Waiting for other load balancers to finish booting.", POLLER_BACKSTOP));
      }
    }
    return memory
        .pacing
        .futile(steps)
        .map(
            step ->
                failed(
                    Stream.concat(
                            plan.errors().stream(),
                            Stream.of(
                                new Problem(
                                    "LoadBalancerUnsettled",
                                    "Octavia accepts this change, yet it does not hold: %s."
                                        .formatted(step.describe()),
                                    "Check that the provider supports it, and that nothing else edits this load balancer.")))
                        .toList()));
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
      pass = Pass.run(steps, shared.cloud(), shared.abandonedPorts());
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
                    Map.of(Memo.BOUND_TO.annotation(), Memo.signed(access.service(), id))));
    var problems =
        Stream.concat(plan.errors().stream(), pass.failures().stream().map(Pass.Failure::problem))
            .toList();
    var pending =
        pass.pendingId()
            .map(id -> await(id, statusAfter(pass.done()), problems))
            .or(
                () ->
                    plan.pending()
                        .map(root -> await(root.id(), root.provisioningStatus(), problems)));
    return pending.or(
        () -> Optional.of(problems).filter(found -> !found.isEmpty()).map(Reconcile::failed));
  }

  private Progress conclude(Assessment assessment, List<Step> held) {
    var plan = assessment.plan();
    if (!held.isEmpty()) {
      return hold(assessment, Reporter.held(held, inputs.mode()));
    }
    if (plan.ingress().isPresent()) {
      return ready(assessment);
    }
    if (removing && plan.isFinished() && memory.pacing.isInDoubt()) {
      return inDoubt();
    }
    annotate(plan);
    return plan.pending()
        .map(root -> await(root.id(), root.provisioningStatus(), plan.errors()))
        .orElseGet(
            () ->
                plan.errors().isEmpty()
                    ? new Progress.Removed(memory.changedCloud)
                    : failed(plan.errors()));
  }

  private Progress hold(Assessment assessment, Problem why) {
    var service = access.service();
    if (removing || service.ingress().isEmpty() || !assessment.plan().errors().isEmpty()) {
      return failed(Stream.concat(assessment.plan().errors().stream(), Stream.of(why)).toList());
    }
    if (inputs.mode() == Mode.REPORT) {
      memory.brake.matched(assessment, inputs);
    }
    return settle(
        List.of(inputs),
        service.ingress().getFirst(),
        new Condition("False", why.reason(), why.message()),
        Map.of(),
        true);
  }

  private Progress ready(Assessment assessment) {
    var plan = assessment.plan();
    var claim = assessment.target().orElseThrow();
    boolean finished = !plan.awaitsPublication() && !memory.pacing.isInDoubt();
    if (finished) {
      memory.brake.matched(assessment, inputs.withLoadBalancerId(claim.id()));
    }
    memory.pacing.succeeded();
    shared.reporter().operatingStatus(name(), Optional.of(claim.loadBalancer().operatingStatus()));
    var spellings =
        claim.isOwner() ? List.of(claim.id(), inputs.loadBalancerId(), "") : List.of(claim.id());
    var health =
        Reporter.health(
            claim,
            access.service(),
            plan.annotations().getOrDefault(Memo.ADDRESS.annotation(), ""));
    return settle(
        spellings.stream().map(inputs::withLoadBalancerId).toList(),
        plan.ingress().orElseThrow(),
        health,
        plan.annotations(),
        finished);
  }

  private Progress settle(
      List<Inputs> covered,
      Ingress ingress,
      Condition health,
      Map<String, String> planned,
      boolean finished) {
    var annotations = memory.brake.withRecord(planned, access.service(), inputs.mode());
    var ready = new Progress.Ready(ingress, health, memory.changedCloud);
    memory.settled =
        Optional.of(
                new Memory.Settled(
                    covered, round, new Progress.Ready(ingress, health, false), annotations))
            .filter(_ -> finished);
    memory.changedCloud = false;
    access.annotate(annotations);
    return ready;
  }

  private Progress await(String id, String status, List<Problem> problems) {
    var since =
        memory
            .waiting
            .filter(earlier -> earlier.loadBalancerId().equals(id))
            .map(Memory.Waiting::since)
            .orElseGet(shared.time()::elapsed);
    var progress =
        problems.isEmpty()
            ? new Progress.Working(
                "Waiting for Octavia to finish with load balancer " + id + ".", POLLER_BACKSTOP)
            : failed(problems);
    var waiting = new Memory.Waiting(inputs, progress, id, since);
    memory.waiting = Optional.of(waiting);
    shared.poller().watch(name(), id, status, since);
    return waited(waiting);
  }

  private void annotate(Plan plan) {
    access.annotate(memory.brake.withRecord(plan.annotations(), access.service(), inputs.mode()));
  }

  private static String statusAfter(List<Step> done) {
    if (done.stream().anyMatch(OctaviaStep.CreateLoadBalancer.class::isInstance)) {
      return LoadBalancer.PENDING_CREATE;
    }
    return done.stream().anyMatch(OctaviaStep.DeleteLoadBalancer.class::isInstance)
        ? LoadBalancer.PENDING_DELETE
        : LoadBalancer.PENDING_UPDATE;
  }

  private static Progress inDoubt() {
    return new Progress.Working(
        "A request to create went unanswered, and may still take effect.", WHILE_IN_DOUBT);
  }

  private static Progress failed(List<Problem> problems) {
    return new Progress.Failed(problems);
  }

  private ServiceName name() {
    return access.service().name();
  }
}
