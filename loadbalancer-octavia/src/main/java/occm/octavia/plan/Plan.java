package occm.octavia.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.model.Ingress;
import occm.core.problem.Problem;
import occm.octavia.step.Step;
import occm.openstack.octavia.LoadBalancer;

/**
 * What to do for one Service.
 *
 * @param errors why the steps will not be enough
 * @param annotations to write before the steps; an empty value removes one
 * @param pending a load balancer that must settle first
 * @param ingress what to publish; present only when nothing else is left to do
 * @param awaitsPublication whether more will follow once that is published
 */
public record Plan(
    List<Step> steps,
    List<Problem> errors,
    List<Problem> warnings,
    Map<String, String> annotations,
    Optional<LoadBalancer> pending,
    Optional<Ingress> ingress,
    boolean awaitsPublication) {

  public boolean isFinished() {
    return steps.isEmpty() && errors.isEmpty() && pending.isEmpty();
  }
}
