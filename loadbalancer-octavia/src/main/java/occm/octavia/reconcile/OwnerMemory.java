package occm.octavia.reconcile;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.core.problem.Problem;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.read.ReadCache;
import occm.octavia.model.Outcome;
import occm.octavia.model.spec.Inputs;
import occm.octavia.model.step.Step;
import occm.octavia.model.step.StepResults;
import occm.octavia.model.stored.SavedState;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.DriftPolicy;
import occm.octavia.plan.OutcomePlanner;
import occm.octavia.plan.Plan;

/** What is remembered of one owner between reconciles. Losing it costs calls, never correctness. */
final class OwnerMemory {
  /**
   * An outcome that holds until the inputs change, or the drift check after {@code round} begins.
   */
  record Settled(
      List<Inputs> inputs, int round, Outcome outcome, Map<StateAnnotation, String> annotations) {}

  /**
   * These guard an address, a port or traffic, so they are put back if a GitOps tool strips them.
   */
  private static final Set<StateAnnotation> REMEMBERED =
      EnumSet.of(
          StateAnnotation.MOVING_FROM,
          StateAnnotation.REPLACED,
          StateAnnotation.REFUSED,
          StateAnnotation.ABANDONED_PORTS);

  final ReadCache reads;
  final PendingWait pending;
  final CreatePlace place;
  final RepeatedWrites repeats;
  final HistoryKeeper history;
  DriftPolicy drift = DriftPolicy.AT_START;
  boolean changedCloud;

  /** Set by another owner, whose write has ended this owner's settled outcome. */
  volatile boolean disturbed;

  /** Whether all that was planned since the owner last settled leaves traffic as it is. */
  boolean keepsServing = true;

  /** The number of the drift check during which the current reconcile began. */
  int round;

  /** Empty until the first reconcile has begun. */
  Optional<Inputs> inputs = Optional.empty();

  Optional<Settled> settled = Optional.empty();

  /** The load balancers that the last plan was about. */
  List<String> loadBalancerIds = List.of();

  /** The load balancer of the last write to Octavia, unless another one serves meanwhile. */
  Optional<String> writtenTo = Optional.empty();

  private List<Problem> warned = List.of();
  private final Map<StateAnnotation, String> remembered = new EnumMap<>(StateAnnotation.class);

  OwnerMemory(
      ReadCache reads,
      PendingWait pending,
      CreatePlace place,
      HistoryKeeper history,
      Timekeeper time) {
    this.reads = reads;
    this.pending = pending;
    this.place = place;
    this.history = history;
    this.repeats = new RepeatedWrites(time);
  }

  void planned(Plan plan) {
    keepsServing &= OutcomePlanner.keepsServing(plan);
    loadBalancerIds = plan.input().claims().all().stream().map(Claim::id).toList();
    history.planned(plan, round);
    pending.planned(plan);
    place.planned(plan);
    repeats.planned(plan);
  }

  /** Empty if every step finished, so that the next plan can follow. */
  Optional<Outcome> ran(Plan plan, StepResults result) {
    result.done().forEach(step -> reads.sent(step.action(), true));
    result.failures().forEach(failure -> reads.sent(failure.step().action(), false));

    loadBalancerIds = Tags.add(loadBalancerIds, result.pendingId().stream().toList());
    if (result.pendingId().isPresent()) {
      writtenTo = result.pendingId().filter(plan::holdsUpMembers);
    }
    changedCloud |= !result.done().isEmpty();
    history.ran(plan, result);
    place.ran(result);
    var problems = new ArrayList<>(plan.errors());
    result.failures().forEach(failure -> problems.add(failure.problem()));
    return repeats
        .ran(plan, result)
        .<Outcome>map(busy -> Outcome.Failed.of(problems, busy))
        .or(() -> pending.after(plan, result, problems));
  }

  /** Raises each warning once for as long as it holds. */
  void warnOnce(OwnerAccess owner, List<Problem> warnings) {
    warnings.stream().filter(warning -> !warned.contains(warning)).forEach(owner::warn);
    warned = warnings;
  }

  /**
   * Remembers a settled or held outcome if it is {@code lasting}. Returns the annotations to save.
   */
  Map<StateAnnotation, String> settle(Plan plan, List<Step> held, boolean lasting) {
    var asked = plan.request().inputs();
    // The controller writes a host's load-balancer-id, and a GitOps tool may strip it. Neither is
    // an edit.
    var target = plan.target().filter(_ -> held.isEmpty());
    var ids = new ArrayList<>(List.of(target.map(Claim::id).orElse(asked.loadBalancerId())));
    target.filter(Claim::isHost).ifPresent(_ -> ids.addAll(List.of(asked.loadBalancerId(), "")));
    var covered = ids.stream().map(asked::withLoadBalancerId).toList();
    var annotations =
        drift.withDigest(held.isEmpty() ? plan.annotations() : Map.of(), plan.request());
    settled =
        OutcomePlanner.of(plan, held, false)
            .filter(_ -> lasting)
            .map(outcome -> new Settled(covered, round, outcome, annotations));
    changedCloud = false;
    keepsServing = true;
    return annotations;
  }

  void remember(Map<StateAnnotation, String> annotations) {
    remembered.putAll(annotations);
    remembered.keySet().retainAll(REMEMBERED);
    remembered.values().removeIf(String::isEmpty);
  }

  SavedState withRemembered(SavedState saved) {
    var whole = saved;
    for (var entry : remembered.entrySet()) {
      whole = whole.withDefault(new SavedState.Edit(entry.getKey(), entry.getValue()));
    }
    return whole;
  }
}
