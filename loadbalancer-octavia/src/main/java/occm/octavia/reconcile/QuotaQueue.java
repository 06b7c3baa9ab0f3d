package occm.octavia.reconcile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import occm.core.problem.Problem.Shortage;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import occm.octavia.model.Outcome;
import occm.octavia.model.Owner;
import occm.octavia.model.spec.Inputs;
import occm.octavia.model.spec.Request;

/**
 * The new owners that a quota keeps waiting. Of those that lack the same thing, only one asks the
 * cloud again. Each that gets through lets two more try, so a small raise wastes few calls.
 */
final class QuotaQueue {
  private static final Duration PROBE_PERIOD = Duration.ofSeconds(15);
  private static final int WOKEN_PER_SUCCESS = 2;

  /** Owners with the same {@code need} are refused, or accepted, alike. */
  private record Waiter(Set<Shortage> need, Inputs inputs, Outcome outcome) {}

  private final Consumer<Owner> wake;
  private final WorkQueue<Set<Shortage>> probes;
  // Longest since its last try first.
  private final Map<Owner, Waiter> waiters = new LinkedHashMap<>();
  private final Set<Owner> invited = new HashSet<>();

  QuotaQueue(Scheduler scheduler, Consumer<Owner> wake) {
    this.wake = wake;
    this.probes =
        scheduler.queue(
            "load-balancer-quota",
            1,
            new Backoff(PROBE_PERIOD, PROBE_PERIOD),
            need -> invite(need, 1) ? new Next.After(PROBE_PERIOD) : new Next.Done());
  }

  /** The last refusal, unless the owner has changed or it is its turn to try. */
  synchronized Optional<Outcome> stillWaiting(Request request) {
    return Optional.ofNullable(waiters.get(request.owner()))
        .filter(
            waiter ->
                !request.deleting()
                    && waiter.inputs().equals(request.inputs())
                    && !invited.contains(request.owner()))
        .map(Waiter::outcome);
  }

  /** Takes the outcome of a reconcile that has read the cloud. */
  synchronized Outcome tried(Request request, Outcome outcome) {
    var owner = request.owner();
    var before = waiters.remove(owner);
    boolean wasInvited = invited.remove(owner);
    // One that serves keeps its own back-off, since it may have other work.
    var need = needOf(outcome).filter(_ -> !request.deleting() && !request.status().isPublished());
    if (need.isPresent()) {
      waiters.put(owner, new Waiter(need.get(), request.inputs(), outcome));
      probes.addAfter(need.get(), PROBE_PERIOD);
    }
    if (before != null && wasInvited && need.isEmpty()) {
      invite(before.need(), WOKEN_PER_SUCCESS);
    }
    return outcome;
  }

  /** Returns whether any owner has this need. */
  private synchronized boolean invite(Set<Shortage> need, int count) {
    var all =
        waiters.keySet().stream()
            .filter(owner -> requireNonNull(waiters.get(owner)).need().equals(need))
            .toList();
    var chosen = all.stream().filter(owner -> !invited.contains(owner)).limit(count).toList();
    invited.addAll(chosen);
    chosen.forEach(wake);
    return !all.isEmpty();
  }

  /** Empty unless quotas alone stand in the way. */
  private static Optional<Set<Shortage>> needOf(Outcome outcome) {
    return outcome instanceof Outcome.Failed(var problems)
            && problems.stream().allMatch(problem -> problem.shortage().isPresent())
        ? Optional.of(
            problems.stream().flatMap(problem -> problem.shortage().stream()).collect(toSet()))
        : Optional.empty();
  }
}
