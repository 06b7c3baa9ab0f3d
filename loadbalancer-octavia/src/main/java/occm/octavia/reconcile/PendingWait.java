package occm.octavia.reconcile;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.time.Timekeeper;
import occm.octavia.model.Outcome;
import occm.octavia.model.Owner;
import occm.octavia.model.spec.Inputs;
import occm.octavia.model.step.OctaviaAction.CreateLoadBalancer;
import occm.octavia.model.step.OctaviaAction.DeleteLoadBalancer;
import occm.octavia.model.step.Step;
import occm.octavia.model.step.StepResults;
import occm.octavia.plan.Plan;
import occm.openstack.octavia.LoadBalancer;

/** One owner's wait for its pending load balancer. */
final class PendingWait {
  /** The poller normally wakes the owner sooner. */
  private static final Duration RECHECK = Duration.ofMinutes(1);

  private static final Duration CHILD_RECHECK = Duration.ofSeconds(2);
  private static final Duration STUCK_AFTER = Duration.ofMinutes(10);

  private record Wait(
      Inputs inputs, List<Problem> problems, String id, Duration since, boolean holdsUpMembers) {}

  private final Owner owner;
  private final Poller poller;
  private final Timekeeper time;
  private Optional<Wait> waiting = Optional.empty();

  PendingWait(Owner owner, Poller poller, Timekeeper time) {
    this.owner = owner;
    this.poller = poller;
    this.time = time;
  }

  /** Present if an earlier wait goes on, so that the cloud need not be read. */
  Optional<Outcome> stillWaiting(Inputs inputs) {
    // Where a change of members must wait for Octavia anyway, several come to one write.
    // After a failure the cloud is read again, since the failed step may not need Octavia.
    return waiting
        .filter(
            wait ->
                wait.holdsUpMembers()
                    ? wait.inputs().equalsButForMembers(inputs)
                    : wait.inputs().equals(inputs))
        .filter(wait -> wait.problems().isEmpty())
        .filter(_ -> poller.isWatching(owner))
        .map(this::outcomeOf);
  }

  boolean isStuck() {
    return waiting
        .filter(wait -> time.elapsed().minus(wait.since()).compareTo(STUCK_AFTER) >= 0)
        .isPresent();
  }

  void planned(Plan plan) {
    poller.forget(owner);
    waiting = waiting.filter(_ -> plan.pending().isPresent());
  }

  /** Empty if nothing failed and nothing is pending. */
  Optional<Outcome> after(Plan plan, StepResults result, List<Problem> problems) {
    if (result.pendingId().isPresent()) {
      return Optional.of(
          await(plan, result.pendingId().get(), statusAfter(result.done()), problems));
    }
    if (plan.pending().isPresent()) {
      return Optional.of(await(plan, problems));
    }
    return problems.isEmpty() ? Optional.empty() : Optional.of(new Outcome.Failed(problems));
  }

  Outcome await(Plan plan, List<Problem> problems) {
    var pending = plan.pending().orElseThrow();
    // The poller cannot see children that are pending under an active load balancer.
    return pending.isPending()
        ? await(plan, pending.id(), pending.provisioningStatus(), problems)
        : outcome(pending.id(), problems, CHILD_RECHECK);
  }

  private Outcome await(Plan plan, String id, String status, List<Problem> problems) {
    var since = waiting.filter(earlier -> earlier.id().equals(id)).map(Wait::since);
    var wait =
        new Wait(
            plan.request().inputs(),
            problems,
            id,
            since.orElseGet(time::elapsed),
            plan.holdsUpMembers(id));
    waiting = Optional.of(wait);
    poller.watch(owner, id, status, wait.since());
    return outcomeOf(wait);
  }

  private Outcome outcomeOf(Wait wait) {
    if (isStuck()) {
      return Outcome.Failed.of(
          List.of(),
          new Problem(
              Reason.LOAD_BALANCER_STUCK,
              "Load balancer %s has been pending for over %d minutes, and Octavia takes no change to it."
                  .formatted(wait.id(), STUCK_AFTER.toMinutes()),
              "Ask the cloud's operator to fail it over, or to set it to ERROR."));
    }
    return outcome(wait.id(), wait.problems(), RECHECK);
  }

  private static Outcome outcome(String id, List<Problem> problems, Duration recheck) {
    return problems.isEmpty()
        ? new Outcome.Progressing(
            "Waiting for Octavia to finish with load balancer " + id + ".", recheck)
        : new Outcome.Failed(problems);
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
