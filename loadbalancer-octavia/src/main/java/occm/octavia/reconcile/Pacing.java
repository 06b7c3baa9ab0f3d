package occm.octavia.reconcile;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occm.core.queue.Backoff;
import occm.octavia.execute.Pass;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.PlanInput;
import occm.octavia.step.GroupStep;
import occm.octavia.step.OctaviaStep;
import occm.octavia.step.Step;
import occm.openstack.api.OpenStackException;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia;

/** Keeps one Service from repeating a write too soon, or for ever. */
final class Pacing {
  private static final Duration AFTER_LOST_ANSWER = Duration.ofSeconds(20);
  private static final Duration AFTER_TIMEOUT = Duration.ofMinutes(2);
  private static final Backoff AFTER_FAILED_BOOT =
      new Backoff(Duration.ofSeconds(10), Duration.ofMinutes(10));
  private static final Duration JOIN_BEAT = Duration.ofSeconds(10);
  private static final int MOST_REPEATS = 3;

  /** A create that failed, yet may still commit. */
  private record UnconfirmedCreate(Step step, Duration until) {}

  private final List<UnconfirmedCreate> doubts = new ArrayList<>();
  private Optional<Duration> nextBoot = Optional.empty();
  private Optional<Duration> joinAt = Optional.empty();
  private int failedBoots;
  private String lastWrite = "";
  private int repeats;

  void observed(PlanInput situation, Duration now) {
    doubts.removeIf(
        doubt ->
            now.compareTo(doubt.until()) >= 0
                || switch (doubt.step()) {
                  case GroupStep _ -> !situation.observed().groups().isEmpty();
                  case OctaviaStep.CreateLoadBalancer _ ->
                      situation.claims().all().stream().anyMatch(Claim::isOwner);
                  default -> false;
                });
    nextBoot = nextBoot.filter(then -> now.compareTo(then) < 0);
  }

  void ran(Pass pass, Duration now) {
    for (var failure : pass.failures()) {
      // Everything else that is created is unique to its parent, and the cloud refuses a twin.
      boolean mayTwin =
          failure.step() instanceof OctaviaStep.CreateLoadBalancer
              || failure.step() instanceof GroupStep.CreateGroup;
      // A late listener is no twin, but it would stay on a shared load balancer for ever.
      if ((mayTwin || failure.step() instanceof OctaviaStep.CreateListener)
          && (failure.outcome() == OpenStackException.Outcome.UNKNOWN
              || failure.outcome() == OpenStackException.Outcome.TIMED_OUT)) {
        doubts.add(
            new UnconfirmedCreate(
                failure.step(),
                now.plus(
                    failure.outcome() == OpenStackException.Outcome.TIMED_OUT
                        ? AFTER_TIMEOUT
                        : AFTER_LOST_ANSWER)));
      }
    }
    for (var step : pass.done()) {
      if (step instanceof OctaviaStep.DeleteLoadBalancer delete && delete.failed()) {
        nextBoot = Optional.of(now.plus(AFTER_FAILED_BOOT.after(++failedBoots)));
      }
      if (step instanceof OctaviaStep) {
        repeats = step.describe().equals(lastWrite) ? repeats + 1 : 1;
        lastWrite = step.describe();
      }
    }
  }

  /**
   * While a load balancer boots there is time to spare. So all Services put their groups on the
   * Nodes' ports on a common beat, and their writes to each port merge into one.
   */
  List<Step> dueNow(List<Step> steps, Optional<LoadBalancer> pending, Duration now) {
    boolean booting =
        pending
                .filter(root -> root.provisioningStatus().equals(LoadBalancer.PENDING_CREATE))
                .isPresent()
            || OctaviaStep.CreateLoadBalancer.isAmong(steps);
    if (!booting || isJoinDue(now) || steps.stream().noneMatch(GroupStep.Join.class::isInstance)) {
      joinAt = Optional.empty();
      return steps;
    }
    joinAt =
        joinAt.or(
            () ->
                Optional.of(
                    JOIN_BEAT.multipliedBy(
                        Math.floorDiv(now.toSeconds(), JOIN_BEAT.toSeconds()) + 1)));
    return steps.stream().filter(step -> !(step instanceof GroupStep.Join)).toList();
  }

  Optional<Duration> joinAt() {
    return joinAt;
  }

  boolean isJoinDue(Duration now) {
    return joinAt.filter(then -> now.compareTo(then) >= 0).isPresent();
  }

  boolean isInDoubt() {
    return !doubts.isEmpty();
  }

  /** Whether these steps could double what is in doubt, or drop the tag by which it is found. */
  boolean doubts(List<Step> steps) {
    return doubts.stream()
        .map(UnconfirmedCreate::step)
        .anyMatch(
            doubted ->
                doubted instanceof OctaviaStep.CreateListener
                    ? steps.getFirst() instanceof OctaviaStep.Update update
                        && update.kind() == Octavia.Kind.LOAD_BALANCER
                    : steps.stream()
                        .anyMatch(
                            step ->
                                doubted.resource().equals(step.resource())
                                    && step.action() == Step.Action.CREATE));
  }

  Optional<Duration> nextBoot() {
    return nextBoot;
  }

  /**
   * A write that Octavia keeps accepting to no effect. It gets one more try after each back-off.
   */
  Optional<Step> futile(List<Step> steps) {
    var futile =
        steps.stream()
            .filter(step -> repeats >= MOST_REPEATS && step.describe().equals(lastWrite))
            .findFirst();
    futile.ifPresent(_ -> repeats = MOST_REPEATS - 1);
    return futile;
  }

  void succeeded() {
    failedBoots = 0;
    lastWrite = "";
  }
}
