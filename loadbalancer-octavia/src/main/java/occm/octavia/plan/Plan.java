package occm.octavia.plan;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.Owner;
import occm.octavia.model.PublishedAddress;
import occm.octavia.model.Request;
import occm.octavia.model.StateAnnotation;
import occm.octavia.model.Step;
import occm.octavia.model.StepResults;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.LoadBalancer;

/**
 * What to do for one owner.
 *
 * @param errors why the steps will not be enough
 * @param unapplied the warnings that name a part of the spec which the load balancer will lack
 * @param annotations to save before the steps; an empty value removes one
 * @param pending a load balancer that must settle first
 * @param awaitedHost the Service of the owner's group that must get its address first
 * @param addresses what to publish; empty until nothing else is left to do
 * @param awaitsPublication whether more will follow once those are published
 */
public record Plan(
    PlanInput input,
    List<Step> steps,
    List<Problem> errors,
    List<Problem> warnings,
    List<Problem> unapplied,
    Map<StateAnnotation, String> annotations,
    Optional<LoadBalancer> pending,
    Optional<Owner> awaitedHost,
    List<PublishedAddress> addresses,
    boolean awaitsPublication)
    implements Planner.Result {

  static final int MOST_ABANDONED_PORTS = 50;

  public Request request() {
    return input.request();
  }

  Plan withSteps(List<Step> others) {
    return new Plan(
        input,
        others,
        errors,
        warnings,
        unapplied,
        annotations,
        pending,
        awaitedHost,
        addresses,
        awaitsPublication);
  }

  /** The load balancer that the owner should be served from, if it exists. */
  public Optional<Claim> target() {
    return input.claims().target();
  }

  public boolean isFinished() {
    return steps.isEmpty() && errors.isEmpty() && pending.isEmpty() && awaitedHost.isEmpty();
  }

  /** Whether both the cloud and the owner's status are as they should be. */
  public boolean isPublished() {
    return !addresses.isEmpty() && addresses.stream().allMatch(input.saved()::publishes);
  }

  /** What must be saved once the steps have run, since no later read would show it. */
  public Map<StateAnnotation, String> annotationsAfter(StepResults results) {
    var saved = input.saved();
    var more = new EnumMap<StateAnnotation, String>(StateAnnotation.class);
    // Without tags, nothing else shows that a new load balancer with no members yet is ours.
    if (!input.hasTags() && Step.any(results.done(), OctaviaAction.CreateLoadBalancer.class)) {
      more.put(StateAnnotation.BOUND_TO, saved.sign(results.pendingId().orElseThrow()));
    }
    for (var failure : results.failures()) {
      if (!failure.abandonedPortIds().isEmpty()) {
        var ids =
            Stream.concat(
                failure.abandonedPortIds().stream(),
                saved.list(StateAnnotation.ABANDONED_PORTS).stream());
        more.put(
            StateAnnotation.ABANDONED_PORTS, saved.sign(ids.limit(MOST_ABANDONED_PORTS).toList()));
      }
      if (failure.effect() == StepResults.Effect.OBJECTED) {
        new Replacement(input)
            .refused(failure.step().action(), failure.problem())
            .ifPresent(text -> more.put(StateAnnotation.REFUSED, text));
      }
    }
    return more;
  }
}
