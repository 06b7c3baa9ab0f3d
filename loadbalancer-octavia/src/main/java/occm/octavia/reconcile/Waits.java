package occm.octavia.reconcile;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.ServiceName;
import occm.core.problem.Problem;
import occm.core.service.Progress;
import occm.octavia.plan.Plan;
import occm.octavia.step.OctaviaStep;
import occm.octavia.step.Step;

/** Why one Service must wait, and for how long. */
record Waits(Machinery shared, ServiceName name, ReconcileCache memory, Inputs inputs) {
  private static final Duration POLLER_BACKSTOP = Duration.ofMinutes(1);
  private static final Duration WHILE_IN_DOUBT = Duration.ofSeconds(4);
  private static final Duration STUCK_AFTER = Duration.ofMinutes(10);

  private static final Progress QUEUED =
      new Progress.Working("Waiting for other load balancers to finish booting.", POLLER_BACKSTOP);

  /** The answer, if an earlier wait goes on and so the cloud need not be read. */
  Optional<Progress> continuing() {
    if (memory.queuedToBoot.equals(Optional.of(inputs)) && shared.slots().keepsWaiting(name)) {
      return Optional.of(QUEUED);
    }
    // A wait that carries a failure is looked at again, since the failed step may not need Octavia.
    return memory
        .waiting
        .filter(
            waiting ->
                waiting.inputs().equals(inputs)
                    && waiting.progress() instanceof Progress.Working
                    && !memory.pacing.isJoinDue(shared.time().elapsed())
                    && shared.poller().isWatching(name))
        .map(this::waited);
  }

  /** What a wait has come to by now. */
  private Progress waited(ReconcileCache.Waiting waiting) {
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
    shared.slots().release(name);
    return new Progress.Failed(
        List.of(
            new Problem(
                "LoadBalancerStuck",
                "Load balancer %s has been pending for over %d minutes, and Octavia takes no change to it."
                    .formatted(waiting.loadBalancerId(), STUCK_AFTER.toMinutes()),
                "Ask the cloud's operator to fail it over, or to set it to ERROR.")));
  }

  Optional<Progress> reasonToWait(Plan plan, List<Step> steps) {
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
      if (!shared.slots().take(name)) {
        memory.queuedToBoot = Optional.of(inputs);
        return Optional.of(QUEUED);
      }
    }
    return memory
        .pacing
        .futile(steps)
        .map(
            step ->
                new Progress.Failed(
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

  Progress await(String id, String status, List<Problem> problems) {
    var since =
        memory
            .waiting
            .filter(earlier -> earlier.loadBalancerId().equals(id))
            .map(ReconcileCache.Waiting::since)
            .orElseGet(shared.time()::elapsed);
    var progress =
        problems.isEmpty()
            ? new Progress.Working(
                "Waiting for Octavia to finish with load balancer " + id + ".", POLLER_BACKSTOP)
            : new Progress.Failed(problems);
    var waiting = new ReconcileCache.Waiting(inputs, progress, id, since);
    memory.waiting = Optional.of(waiting);
    shared.poller().watch(name, id, status, since);
    return waited(waiting);
  }

  static Progress inDoubt() {
    return new Progress.Working(
        "A request to create went unanswered, and may still take effect.", WHILE_IN_DOUBT);
  }
}
