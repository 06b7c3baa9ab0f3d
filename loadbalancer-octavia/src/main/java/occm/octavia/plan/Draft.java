package occm.octavia.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import occm.core.model.Ingress;
import occm.core.problem.Problem;
import occm.octavia.settings.StateAnnotation;
import occm.octavia.step.Step;
import occm.openstack.octavia.LoadBalancer;

/** A plan while the planners add to it. */
final class Draft {
  final List<Step> steps = new ArrayList<>();
  final List<Problem> errors = new ArrayList<>();
  final List<Problem> warnings = new ArrayList<>();
  Optional<LoadBalancer> pending = Optional.empty();
  Optional<Ingress> ingress = Optional.empty();
  boolean awaitsPublication;

  private final Map<String, String> annotations = new TreeMap<>();

  void note(StateAnnotation memo, String value) {
    annotations.put(memo.annotation(), value);
  }

  boolean isClear() {
    return steps.isEmpty() && errors.isEmpty() && pending.isEmpty();
  }

  Plan toPlan() {
    return new Plan(
        List.copyOf(steps),
        errors.stream().distinct().toList(),
        warnings.stream().distinct().toList(),
        Collections.unmodifiableMap(annotations),
        pending,
        ingress,
        awaitsPublication);
  }
}
