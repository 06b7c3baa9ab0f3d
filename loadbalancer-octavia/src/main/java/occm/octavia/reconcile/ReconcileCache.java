package occm.octavia.reconcile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.octavia.model.Inputs;
import occm.octavia.model.Outcome;
import occm.octavia.model.SavedState;
import occm.octavia.model.StateAnnotation;
import occm.octavia.model.Step;
import occm.octavia.plan.DriftPolicy;
import occm.octavia.plan.OutcomePlanner;
import occm.octavia.plan.Plan;

/** What is remembered of one owner between reconciles. Losing it costs calls, never correctness. */
final class ReconcileCache {
  /**
   * An outcome that holds until the inputs change, or the drift check after {@code round} begins.
   */
  record Settled(
      List<Inputs> inputs, int round, Outcome outcome, Map<StateAnnotation, String> annotations) {}

  final RequeuePolicy requeue;
  DriftPolicy drift = DriftPolicy.AT_START;
  boolean isNew = true;
  boolean changedCloud;

  /** The number of the drift check during which the current reconcile began. */
  int round;

  Optional<Settled> settled = Optional.empty();
  Optional<Integer> missingSinceRound = Optional.empty();

  private List<Problem> warned = List.of();
  private String movingFrom = "";

  ReconcileCache(RequeuePolicy requeue) {
    this.requeue = requeue;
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
    var inputs = plan.request().inputs();
    var covered = new ArrayList<Inputs>();
    if (held.isEmpty()) {
      // The controller writes a host's load-balancer-id, and a GitOps tool may strip it. Neither is
      // an edit.
      var claim = plan.target().orElseThrow();
      var ids =
          claim.isHost() ? List.of(claim.id(), inputs.loadBalancerId(), "") : List.of(claim.id());
      ids.forEach(id -> covered.add(inputs.withLoadBalancerId(id)));
    } else {
      covered.add(inputs);
    }
    var annotations =
        drift.withDigest(held.isEmpty() ? plan.annotations() : Map.of(), plan.request());
    settled =
        OutcomePlanner.of(plan, held, false)
            .filter(_ -> lasting)
            .map(outcome -> new Settled(covered, round, outcome, annotations));
    changedCloud = false;
    return annotations;
  }

  void rememberMove(Map<StateAnnotation, String> annotations) {
    movingFrom = annotations.getOrDefault(StateAnnotation.MOVING_FROM, movingFrom);
  }

  /** Puts {@code moving-from} back, so that a tool that strips annotations cannot stall a move. */
  SavedState withMove(SavedState saved) {
    return movingFrom.isEmpty()
        ? saved
        : saved.withDefault(StateAnnotation.MOVING_FROM, movingFrom);
  }
}
