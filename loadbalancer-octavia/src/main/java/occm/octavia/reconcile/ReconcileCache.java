package occm.octavia.reconcile;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.core.problem.Problem;
import occm.octavia.model.Inputs;
import occm.octavia.model.Outcome;
import occm.octavia.model.SavedState;
import occm.octavia.model.StateAnnotation;
import occm.octavia.model.Step;
import occm.octavia.plan.DriftPolicy;
import occm.octavia.plan.OutcomePlanner;
import occm.octavia.plan.Plan;
import occm.openstack.octavia.LoadBalancer;

/** What is remembered of one owner between reconciles. Losing it costs calls, never correctness. */
final class ReconcileCache {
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

  final RequeuePolicy requeue;
  final HistoryKeeper history;
  DriftPolicy drift = DriftPolicy.AT_START;
  boolean isNew = true;
  boolean changedCloud;

  /** Whether all that was planned since the owner last settled leaves traffic as it is. */
  boolean keepsServing = true;

  /** The number of the drift check during which the current reconcile began. */
  int round;

  /** The load balancer whose deletion Octavia last accepted. */
  Optional<LoadBalancer> deleted = Optional.empty();

  Optional<Settled> settled = Optional.empty();
  Optional<MemberFollower.Basis> basis = Optional.empty();
  UntouchedPools untouched = UntouchedPools.NONE;

  private List<Problem> warned = List.of();
  private final Map<StateAnnotation, String> remembered = new EnumMap<>(StateAnnotation.class);

  ReconcileCache(RequeuePolicy requeue, HistoryKeeper history) {
    this.history = history;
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
