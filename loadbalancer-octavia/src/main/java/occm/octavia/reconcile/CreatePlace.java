package occm.octavia.reconcile;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import occm.core.queue.Backoff;
import occm.core.time.Timekeeper;
import occm.octavia.model.Outcome;
import occm.octavia.model.Owner;
import occm.octavia.model.spec.Inputs;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.OctaviaAction.CreateLoadBalancer;
import occm.octavia.model.step.Step;
import occm.octavia.model.step.StepResults;
import occm.octavia.plan.Plan;

/** One owner's place among the load balancers that may boot at once. */
final class CreatePlace {
  private static final Backoff AFTER_FAILED_BOOT =
      new Backoff(Duration.ofSeconds(10), Duration.ofMinutes(10));

  /** The limiter normally wakes the owner sooner. */
  private static final Outcome QUEUED =
      new Outcome.Progressing(
          "Waiting for other load balancers to finish booting.", Duration.ofMinutes(1));

  private final Owner owner;
  private final CreateLimiter creates;
  private final Timekeeper time;
  private Optional<Inputs> queued = Optional.empty();
  private Duration nextBoot;
  private int failedBoots;
  private boolean booting;

  CreatePlace(Owner owner, CreateLimiter creates, Timekeeper time) {
    this.owner = owner;
    this.creates = creates;
    this.time = time;
    this.nextBoot = time.elapsed();
  }

  Optional<Outcome> stillWaiting(Inputs inputs) {
    queued = queued.filter(earlier -> earlier.equals(inputs) && creates.keepsWaiting(owner));
    return queued.map(_ -> QUEUED);
  }

  void planned(Plan plan) {
    booting =
        plan.input().claims().all().stream()
            .anyMatch(
                claim ->
                    claim.loadBalancer().isBeingCreated()
                        && (claim.isHost() || plan.target().equals(Optional.of(claim))));
    if (booting) {
      creates.occupy(owner);
    } else if (!Step.any(plan.steps(), CreateLoadBalancer.class)) {
      creates.release(owner);
    }
    failedBoots = plan.addresses().isEmpty() ? failedBoots : 0;
  }

  /** Empty if these steps may run now. */
  Optional<Outcome> reasonToWait(Plan plan, List<Step> steps) {
    var first = steps.stream().filter(step -> step.is(OctaviaAction.class)).limit(1).toList();
    if (!Step.any(first, CreateLoadBalancer.class)) {
      return Optional.empty();
    }
    var pause = nextBoot.minus(time.elapsed());
    if (pause.isPositive()) {
      return Optional.of(
          new Outcome.Progressing(
              "The last load balancer went into ERROR, so the next one waits.", pause));
    }
    queued = creates.take(owner) ? Optional.empty() : Optional.of(plan.request().inputs());
    return queued.map(_ -> QUEUED);
  }

  void ran(StepResults result) {
    booting |= Step.any(result.done(), CreateLoadBalancer.class);
    for (var step : result.done()) {
      if (step.action() instanceof OctaviaAction.DeleteLoadBalancer delete
          && delete.use() == OctaviaAction.DeleteLoadBalancer.Use.FAILED) {
        nextBoot = time.elapsed().plus(AFTER_FAILED_BOOT.after(++failedBoots));
      }
    }
  }

  /** However a reconcile ends, the owner keeps its place only while its boot is {@code watched}. */
  void endReconcile(boolean watched) {
    if (!(booting && watched) && queued.isEmpty()) {
      creates.release(owner);
    }
  }
}
