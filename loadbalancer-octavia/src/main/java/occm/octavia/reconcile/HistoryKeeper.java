package occm.octavia.reconcile;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import occm.core.problem.Problem;
import occm.core.queue.Backoff;
import occm.core.time.Timekeeper;
import occm.octavia.model.spec.Request;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.step.StepResults;
import occm.octavia.plan.Plan;
import occm.octavia.plan.WriteOrder;
import occm.octavia.plan.draft.History;
import occm.openstack.octavia.Octavia.Kind;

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

  private static final Duration INVALID_FOR = Duration.ofHours(1);
  private static final Duration APPLIED_TOGETHER = Duration.ofSeconds(2);

  private record Attempts(int count, Duration next) {}

  private final Timekeeper time;
  private final Map<String, Attempts> repairs = new HashMap<>();
  private final Map<String, Duration> waitsBegun = new HashMap<>();
  private Optional<Integer> missingSinceRound = Optional.empty();
  private Optional<Problem> lastRefusal = Optional.empty();
  private Set<String> abandonedPorts = Set.of();
  private Duration abandonedAt = Duration.ZERO;
  private Optional<Duration> childrenPendingSince = Optional.empty();
  private boolean wasServed;
  private boolean probesStart;
  private Optional<Duration> probingSince = Optional.empty();
  private final Consumer<Duration> wakeAfter;
  private Duration knownSince;
  private Optional<Action> invalidCreate = Optional.empty();
  private Duration refusedAt = Duration.ZERO;
  private Optional<String> membersAtFirstWrite = Optional.empty();
  private final LinkedHashSet<String> poolsWritten = new LinkedHashSet<>();
  private boolean membersWereLast;
  private boolean hadTurn;
  private long writes;

  HistoryKeeper(Timekeeper time, Consumer<Duration> wakeAfter) {
    this.time = time;
    this.wakeAfter = wakeAfter;
    this.knownSince = time.elapsed();
  }

  /** {@code round} counts the drift checks. */
  History before(Request request, int round) {
    var now = time.elapsed();
    var ports = Set.copyOf(request.saved().abandonedPorts());
    if (!abandonedPorts.containsAll(ports)) {
      abandonedPorts = ports;
      abandonedAt = now;
      wakeAfter.accept(PORT_GRACE);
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
        invalidCreate.filter(_ -> now.compareTo(refusedAt.plus(INVALID_FOR)) < 0),
        now.compareTo(knownSince.plus(APPLIED_TOGETHER)) >= 0,
        known,
        new History.Turns(
            membersAtFirstWrite
                .filter(first -> !first.equals(request.inputs().members()))
                .isPresent(),
            List.copyOf(poolsWritten),
            membersWereLast),
        probesStart ? Optional.of(Duration.ZERO) : probingSince.map(now::minus),
        name -> now.minus(waitsBegun.getOrDefault(name, now)));
  }

  /** After an edit, a pool may need a write before it serves, and a create may be accepted. */
  void edited() {
    knownSince = time.elapsed();
    poolsWritten.clear();
    invalidCreate = Optional.empty();
  }

  /** Counts the writes that Octavia has accepted. */
  long writes() {
    return writes;
  }

  /** True once after each write of members. */
  boolean passTurn() {
    boolean had = hadTurn;
    hadTurn = false;
    return had;
  }

  void planned(Plan plan, int round) {
    // While the load balancer is pending its children are not read, so nothing is learnt.
    if (plan.target().filter(claim -> claim.loadBalancer().isPending()).isEmpty()) {
      childrenPendingSince =
          childrenPendingSince
              .or(() -> Optional.of(time.elapsed()))
              .filter(_ -> plan.input().hasPendingChildren());
      probingSince = probesStart ? Optional.of(time.elapsed()) : probingSince;
      probesStart = false;
    }
    if (plan.steps().isEmpty() && plan.pending().isEmpty()) {
      membersAtFirstWrite = Optional.empty();
      poolsWritten.clear();
      membersWereLast = false;
      hadTurn = false;
    }
    plan.waits().timed().forEach(name -> waitsBegun.putIfAbsent(name, time.elapsed()));
    waitsBegun
        .keySet()
        .removeIf(name -> !plan.addresses().isEmpty() && !plan.waits().timed().contains(name));
    boolean missing = plan.target().isEmpty() && plan.request().status().isPublished();
    missingSinceRound = missing ? Optional.of(missingSinceRound.orElse(round)) : Optional.empty();
  }

  void ran(Plan plan, StepResults results) {
    for (var step : results.done().stream().filter(one -> one.is(OctaviaAction.class)).toList()) {
      writes++;
      probesStart |= step.creates(Kind.MONITOR) || step.is(OctaviaAction.CreateLoadBalancer.class);
      membersAtFirstWrite =
          membersAtFirstWrite.or(() -> Optional.of(plan.request().inputs().members()));
      WriteOrder.poolOf(step).ifPresent(poolsWritten::addLast);
      membersWereLast = step.is(OctaviaAction.MemberWrite.class);
      hadTurn = membersWereLast;
    }
    var tried = new HashSet<>(results.done().stream().map(Step::repairs).toList());
    for (var failure : results.failures()) {
      tried.add(failure.step().repairs());
      // A step that keeps failing must not keep the members from their turn.
      membersWereLast &=
          !failure.step().is(OctaviaAction.class)
              || failure.step().is(OctaviaAction.MemberWrite.class);
      if (failure.step().is(OctaviaAction.CreateLoadBalancer.class)) {
        lastRefusal = Optional.of(failure.problem());
        invalidCreate = Optional.of(failure.step().action()).filter(_ -> failure.status() == 400);
        refusedAt = time.elapsed();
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
