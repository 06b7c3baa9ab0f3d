package occm.octavia.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.octavia.model.PublishedAddress;
import occm.octavia.model.Request;
import occm.octavia.model.StateAnnotation;
import occm.octavia.model.Step;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.LoadBalancer;

/**
 * What to do for one owner.
 *
 * @param errors why the steps will not be enough
 * @param annotations to save before the steps; an empty value removes one
 * @param pending a load balancer that must settle first
 * @param addresses what to publish; empty until nothing else is left to do
 * @param awaitsPublication whether more will follow once those are published
 */
public record Plan(
    PlanInput input,
    List<Step> steps,
    List<Problem> errors,
    List<Problem> warnings,
    Map<StateAnnotation, String> annotations,
    Optional<LoadBalancer> pending,
    List<PublishedAddress> addresses,
    boolean awaitsPublication)
    implements Planner.Result {

  public Request request() {
    return input.request();
  }

  /** The load balancer that the owner should be served from, if it exists. */
  public Optional<Claim> target() {
    return input.claims().target();
  }

  public boolean isFinished() {
    return steps.isEmpty() && errors.isEmpty() && pending.isEmpty();
  }

  /** Whether both the cloud and the owner's status are as they should be. */
  public boolean isPublished() {
    return !addresses.isEmpty() && addresses.stream().allMatch(input.saved()::publishes);
  }

  /**
   * Without tags, only {@code bound-to} can show that a new load balancer with no members yet is
   * ours.
   */
  public Map<StateAnnotation, String> annotationsAfterCreating(String loadBalancerId) {
    return input.hasTags()
        ? Map.of()
        : Map.of(StateAnnotation.BOUND_TO, input.saved().sign(loadBalancerId));
  }
}
