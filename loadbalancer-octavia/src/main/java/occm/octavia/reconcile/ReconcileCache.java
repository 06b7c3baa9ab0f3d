package occm.octavia.reconcile;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.model.Service;
import occm.core.problem.Problem;
import occm.core.service.Progress;
import occm.octavia.settings.StateAnnotation;

/** What is remembered of one Service between reconciles. */
final class ReconcileCache {
  /** An answer that holds until the inputs change or the next drift check comes. */
  record Settled(
      List<Inputs> inputs, int round, Progress.Ready ready, Map<String, String> annotations) {}

  /** An answer that holds while the load balancer stays pending. */
  record Waiting(Inputs inputs, Progress progress, String loadBalancerId, Duration since) {}

  final DriftPolicy brake = new DriftPolicy();
  final Pacing pacing = new Pacing();
  boolean isNew = true;
  boolean changedCloud;
  Optional<Settled> settled = Optional.empty();
  Optional<Waiting> waiting = Optional.empty();
  Optional<Inputs> queuedToBoot = Optional.empty();
  Optional<Integer> missingSinceRound = Optional.empty();
  List<Problem> warned = List.of();
  private String movingFrom = "";

  void noted(Map<String, String> annotations) {
    movingFrom = annotations.getOrDefault(StateAnnotation.MOVING_FROM.annotation(), movingFrom);
  }

  /** A tool that strips annotations must not strand a move that has begun. */
  Service withMoveUnderWay(Service service) {
    if (movingFrom.isEmpty()) {
      return service;
    }
    var annotations = new HashMap<>(service.annotations());
    annotations.putIfAbsent(StateAnnotation.MOVING_FROM.annotation(), movingFrom);
    return new Service(
        service.name(),
        service.uid(),
        service.resourceVersion(),
        service.deleting(),
        service.finalizers(),
        annotations,
        service.spec(),
        service.ingress(),
        service.condition());
  }
}
