package occm.octavia.reconcile;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.queue.Backoff;
import occm.core.time.Timekeeper;
import occm.octavia.model.Inputs;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.OctaviaAction.CreateLoadBalancer;
import occm.octavia.model.OctaviaAction.DeleteLoadBalancer;
import occm.octavia.model.Outcome;
import occm.octavia.model.Owner;
import occm.octavia.model.SecurityGroupAction.AddToPorts;
import occm.octavia.model.Step;
import occm.octavia.model.StepResults;
import occm.octavia.plan.Plan;
import occm.octavia.plan.Problems;
import occm.openstack.octavia.LoadBalancer;

/**
 * Decides when one owner must wait and for how long, so that no write is repeated too soon or for
 * ever.
 */
final class RequeuePolicy {
  /** The poller or the limiter normally wakes the owner sooner. */
  private static final Duration RECHECK = Duration.ofMinutes(1);

  private static final Duration CHILD_RECHECK = Duration.ofSeconds(2);
  private static final Duration STUCK_AFTER = Duration.ofMinutes(10);
  private static final Duration PORT_WRITE_PERIOD = Duration.ofSeconds(10);
  private static final Backoff AFTER_FAILED_BOOT =
      new Backoff(Duration.ofSeconds(10), Duration.ofMinutes(10));
  private static final int MOST_REPEATS = 3;
  private static final int MOST_BUSY_ANSWERS = 5;

  static final Outcome LOCKED =
      new Outcome.Progressing(
          "Another Service is changing the load balancer.", Duration.ofMillis(250));
  static final Outcome UNCONFIRMED =
      new Outcome.Progressing(
          "A request to create went unanswered, and may still take effect.", Duration.ofSeconds(4));
  static final Outcome NEUTRON_UNSETTLED = new Outcome.Failed(List.of(Problems.neutronUnsettled()));
  private static final Outcome QUEUED =
      new Outcome.Progressing("Waiting for other load balancers to finish booting.", RECHECK);

  /** A wait for a pending load balancer. */
  private record Wait(Inputs inputs, List<Problem> problems, String id, Duration since) {}

  private final Owner owner;
  private final Poller poller;
  private final CreateLimiter creates;

  private final Timekeeper time;
  private final List<UnconfirmedCreate> unconfirmed = new ArrayList<>();
  private Optional<Wait> waiting = Optional.empty();
  private Optional<Inputs> queued = Optional.empty();
  private Optional<Duration> nextBoot = Optional.empty();
  private Optional<Duration> portWritesAt = Optional.empty();
  private int failedBoots;
  private String lastWrite = "";
  private int repeats;
  private int busyAnswers;
  private boolean booting;

  RequeuePolicy(Owner owner, Poller poller, CreateLimiter creates, Timekeeper time) {

    this.owner = owner;
    this.poller = poller;
    this.creates = creates;
    this.time = time;
  }

  /** Present if an earlier wait goes on, so that the cloud need not be read. */
  Optional<Outcome> stillWaiting(Inputs inputs) {
    if (queued.equals(Optional.of(inputs)) && creates.keepsWaiting(owner)) {
      return Optional.of(QUEUED);
    }
    // A change of members must wait for Octavia anyway, so several come to one write.
    // After a failure the cloud is read again, since the failed step may not need Octavia.
    return waiting
        .filter(wait -> wait.inputs().equalsButForMembers(inputs) && wait.problems().isEmpty())
        .filter(_ -> !hasCome(portWritesAt) && poller.isWatching(owner))
        .map(this::outcomeOf);
  }

  void stopWaiting() {
    queued = Optional.empty();
    booting &= poller.isWatching(owner);
    poller.forget(owner);
  }

  /**
   * However a reconcile ends, it keeps a place among the creates only if its load balancer boots.
   */
  void endReconcile() {
    if (!booting && queued.isEmpty()) {
      creates.release(owner);
    }
  }

  /** Takes note of what a fresh read has shown. */
  void planned(Plan plan) {
    booting = plan.target().filter(claim -> claim.loadBalancer().isBeingCreated()).isPresent();
    if (booting) {
      creates.occupy(owner);
    } else if (!Step.any(plan.steps(), CreateLoadBalancer.class)) {
      creates.release(owner);
    }
    waiting = waiting.filter(_ -> plan.pending().isPresent());
    unconfirmed.removeIf(create -> create.isResolved(plan.input(), time.elapsed()));
  }

  /**
   * While a load balancer boots, its security group is not needed yet. So it is put on the Nodes'
   * ports at the next multiple of ten seconds, when other Services' writes to each port merge with
   * it.
   */
  List<Step> dueNow(Plan plan, List<Step> steps) {
    boolean creating =
        plan.pending().filter(LoadBalancer::isBeingCreated).isPresent()
            || Step.any(steps, CreateLoadBalancer.class);
    if (!creating
        || plan.sharesNodePorts()
        || hasCome(portWritesAt)
        || !Step.any(steps, AddToPorts.class)) {
      portWritesAt = Optional.empty();
      return steps;
    }
    portWritesAt = Optional.of(portWritesAt.orElseGet(this::nextPortWrites));
    return steps.stream().filter(step -> !step.is(AddToPorts.class)).toList();
  }

  /** Empty if these steps may run now. */
  Optional<Outcome> reasonToWait(Plan plan, List<Step> steps) {
    if (unconfirmed.stream().anyMatch(create -> create.blocks(steps))) {
      return Optional.of(UNCONFIRMED);
    }
    var first = steps.stream().filter(step -> step.is(OctaviaAction.class)).limit(1).toList();
    if (Step.any(first, CreateLoadBalancer.class)) {
      if (nextBoot.isPresent() && !hasCome(nextBoot)) {
        var activity = "The last load balancer went into ERROR, so the next one waits.";
        return Optional.of(new Outcome.Progressing(activity, nextBoot.get().minus(time.elapsed())));
      }
      if (!creates.take(owner)) {
        queued = Optional.of(plan.request().inputs());
        return Optional.of(QUEUED);
      }
    }
    // A write that Octavia keeps accepting to no effect gets one more try after each back-off.
    if (repeats >= MOST_REPEATS && steps.stream().map(Step::describe).anyMatch(lastWrite::equals)) {
      repeats = MOST_REPEATS - 1;
      return Optional.of(Outcome.Failed.of(plan.errors(), Problems.octaviaUnsettled(lastWrite)));
    }
    return Optional.empty();
  }

  void ran(StepResults result) {
    portWritesAt = portWritesAt.filter(_ -> !Step.any(result.done(), AddToPorts.class));
    booting |= Step.any(result.done(), CreateLoadBalancer.class);
    busyAnswers = result.busy().isPresent() ? busyAnswers + 1 : 0;
    for (var failure : result.failures()) {
      UnconfirmedCreate.of(failure, time.elapsed()).ifPresent(unconfirmed::add);
    }
    for (var step : result.done()) {
      if (step.action() instanceof DeleteLoadBalancer delete && delete.failed()) {
        nextBoot = Optional.of(time.elapsed().plus(AFTER_FAILED_BOOT.after(++failedBoots)));
      }
      // A repair has a back-off of its own.
      if (step.is(OctaviaAction.class) && step.repairs().isEmpty()) {
        repeats = step.describe().equals(lastWrite) ? repeats + 1 : 1;
        lastWrite = step.describe();
      }
    }
  }

  /** Empty if nothing failed and nothing is pending. */
  Optional<Outcome> after(Plan plan, StepResults result) {
    var problems = new ArrayList<>(plan.errors());
    result.failures().forEach(failure -> problems.add(failure.problem()));
    if (busyAnswers >= MOST_BUSY_ANSWERS) {
      return Optional.of(
          Outcome.Failed.of(problems, Problems.staysBusy(result.busy().orElseThrow())));
    }
    if (result.pendingId().isPresent()) {
      return Optional.of(
          await(plan, result.pendingId().get(), statusAfter(result.done()), problems));
    }
    if (plan.pending().isPresent()) {
      return Optional.of(awaitPending(plan, problems));
    }
    return problems.isEmpty() ? Optional.empty() : Optional.of(new Outcome.Failed(problems));
  }

  Outcome awaitPending(Plan plan, List<Problem> problems) {
    var pending = plan.pending().orElseThrow();
    if (!pending.isPending()) {
      // Only children are pending, which the poller cannot see.
      return problems.isEmpty()
          ? new Outcome.Progressing(activity(pending.id()), CHILD_RECHECK)
          : new Outcome.Failed(problems);
    }
    return await(plan, pending.id(), pending.provisioningStatus(), problems);
  }

  boolean hasUnconfirmedCreate() {
    return !unconfirmed.isEmpty();
  }

  void succeeded() {
    failedBoots = 0;
    lastWrite = "";
  }

  private Outcome await(Plan plan, String id, String status, List<Problem> problems) {
    var since = waiting.filter(earlier -> earlier.id().equals(id)).map(Wait::since);
    var wait = new Wait(plan.request().inputs(), problems, id, since.orElseGet(time::elapsed));
    waiting = Optional.of(wait);
    poller.watch(owner, id, status, wait.since());
    return outcomeOf(wait);
  }

  private Outcome outcomeOf(Wait wait) {
    if (hasCome(Optional.of(wait.since().plus(STUCK_AFTER)))) {
      booting = false;
      creates.release(owner);
      return new Outcome.Failed(List.of(Problems.stuck(wait.id(), STUCK_AFTER)));
    }
    var recheck = portWritesAt.map(then -> then.minus(time.elapsed())).orElse(RECHECK);

    return wait.problems().isEmpty()
        ? new Outcome.Progressing(activity(wait.id()), recheck)
        : new Outcome.Failed(wait.problems());
  }

  private Duration nextPortWrites() {
    long periods = Math.floorDiv(time.elapsed().toSeconds(), PORT_WRITE_PERIOD.toSeconds());
    return PORT_WRITE_PERIOD.multipliedBy(periods + 1);
  }

  private boolean hasCome(Optional<Duration> moment) {
    return moment.filter(then -> time.elapsed().compareTo(then) >= 0).isPresent();
  }

  private static String activity(String loadBalancerId) {
    return "Waiting for Octavia to finish with load balancer " + loadBalancerId + ".";
  }

  private static String statusAfter(List<Step> done) {
    if (Step.any(done, CreateLoadBalancer.class)) {
      return LoadBalancer.PENDING_CREATE;
    }
    return Step.any(done, DeleteLoadBalancer.class)
        ? LoadBalancer.PENDING_DELETE
        : LoadBalancer.PENDING_UPDATE;
  }
}
