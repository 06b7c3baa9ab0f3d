package occm.octavia.reconcile;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.core.problem.Problem;
import occm.core.queue.Backoff;
import occm.core.time.Timekeeper;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.Request;
import occm.octavia.model.Step;
import occm.octavia.model.StepResults;
import occm.octavia.plan.History;
import occm.octavia.plan.Plan;

/**
 * Keeps the {@link History} of one owner: what the planners need to know of earlier reconciles, and
 * how long ago those were.
 */
final class HistoryKeeper {
  private static final int CHECKS_BEFORE_REBUILD = 2;

  /** No create takes this long from making its port to showing its load balancer. */
  private static final Duration PORT_GRACE = Duration.ofMinutes(2);

  private static final Backoff REPAIRS =
      new Backoff(Duration.ofSeconds(10), Duration.ofMinutes(10));

  private static final Duration CHILD_GRACE = Duration.ofMinutes(1);

  private record Attempts(int count, Duration next) {}

  private final Timekeeper time;
  private final Map<String, Attempts> repairs = new HashMap<>();
  private Optional<Integer> missingSinceRound = Optional.empty();
  private Optional<Problem> lastRefusal = Optional.empty();
  private Set<String> abandonedPorts = Set.of();
  private Duration abandonedAt = Duration.ZERO;
  private Optional<Duration> childrenPendingSince = Optional.empty();
  private boolean wasServed;

  HistoryKeeper(Timekeeper time) {
    this.time = time;
  }

  /** {@code round} counts the drift checks. */
  History before(Request request, int round) {
    var now = time.elapsed();
    var ports = Set.copyOf(request.saved().abandonedPorts());
    if (!abandonedPorts.containsAll(ports)) {
      abandonedPorts = ports;
      abandonedAt = now;
    }
    wasServed |= request.status().wasReady();
    var known = new HashMap<String, History.Repair>();
    repairs.forEach(
        (label, tried) ->
            known.put(label, new History.Repair(tried.count(), now.compareTo(tried.next()) >= 0)));
    return new History(
        round - missingSinceRound.orElse(round) >= CHECKS_BEFORE_REBUILD,
        wasServed,
        now.compareTo(abandonedAt.plus(PORT_GRACE)) >= 0,
        now.compareTo(childrenPendingSince.orElse(now).plus(CHILD_GRACE)) >= 0,
        lastRefusal,
        known);
  }

  void planned(Plan plan, int round) {
    // While the load balancer is pending its children are not read, so nothing is learnt.
    if (plan.target().filter(claim -> claim.loadBalancer().isPending()).isEmpty()) {
      childrenPendingSince =
          childrenPendingSince
              .or(() -> Optional.of(time.elapsed()))
              .filter(_ -> plan.input().hasPendingChildren());
    }
    boolean missing = plan.target().isEmpty() && plan.request().status().isPublished();
    missingSinceRound = missing ? Optional.of(missingSinceRound.orElse(round)) : Optional.empty();
  }

  void ran(StepResults results) {
    var tried = new HashSet<>(results.done().stream().map(Step::repairs).toList());
    for (var failure : results.failures()) {
      tried.add(failure.step().repairs());
      if (failure.step().is(OctaviaAction.CreateLoadBalancer.class)) {
        lastRefusal = Optional.of(failure.problem());
      }
    }
    tried.remove("");
    for (var label : tried) {
      int count = repairs.getOrDefault(label, new Attempts(0, Duration.ZERO)).count() + 1;
      repairs.put(label, new Attempts(count, time.elapsed().plus(REPAIRS.after(count))));
    }
  }

  void settled() {
    wasServed = true;
    repairs.clear();
    lastRefusal = Optional.empty();
  }
}
