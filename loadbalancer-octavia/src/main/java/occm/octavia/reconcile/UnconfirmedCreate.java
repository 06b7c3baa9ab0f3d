package occm.octavia.reconcile;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.CertificateAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.step.StepResults;
import occm.octavia.model.step.StepResults.Effect;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.PlanInput;
import occm.openstack.octavia.Octavia.Kind;

/**
 * A create that got no clear answer, and so may still take effect {@code until} then.
 *
 * @param earlier the IDs of the load balancers that the owner had before
 */
record UnconfirmedCreate(Action action, Duration until, List<String> earlier) {
  private static final Duration AFTER_LOST_ANSWER = Duration.ofSeconds(20);
  private static final Duration AFTER_TIMEOUT = Duration.ofMinutes(2);

  static Optional<UnconfirmedCreate> of(
      StepResults.Failure failure, PlanInput input, Duration now) {
    var action = failure.step().action();
    // The cloud refuses a twin of anything else. A listener has no twin either, but one that
    // appeared after its guest had left would stay on the shared load balancer for ever.
    boolean matters =
        action instanceof OctaviaAction.CreateLoadBalancer
            || action instanceof SecurityGroupAction.CreateGroup
            || action instanceof CertificateAction.Store
            || isListener(action);
    if (!matters || failure.effect() == Effect.OBJECTED || failure.effect() == Effect.NOT_DONE) {
      return Optional.empty();
    }
    var wait = failure.effect() == Effect.TIMED_OUT ? AFTER_TIMEOUT : AFTER_LOST_ANSWER;
    return Optional.of(
        new UnconfirmedCreate(
            action, now.plus(wait), input.claims().all().stream().map(Claim::id).toList()));
  }

  /** Whether the resource has appeared, or the time is up. */
  boolean isResolved(PlanInput input, Duration now) {
    return now.compareTo(until) >= 0
        || (action instanceof SecurityGroupAction && !input.observed().groups().isEmpty())
        || (action instanceof OctaviaAction.CreateLoadBalancer
            && input.claims().all().stream()
                .anyMatch(claim -> claim.isHost() && !earlier.contains(claim.id())));
  }

  /** Whether these steps could create it twice, or remove the tag by which it would be found. */
  boolean blocks(List<Step> steps) {
    // Members must not wait for Barbican, and a twin is deleted once it is found.
    if (action instanceof CertificateAction) {
      return false;
    }
    if (isListener(action)) {
      return steps.getFirst().action() instanceof OctaviaAction.Update update
          && update.kind() == Kind.LOAD_BALANCER;
    }
    var resource = action.summary().resource();
    return steps.stream()
        .map(step -> step.action().summary())
        .anyMatch(step -> step.verb() == Action.Verb.CREATE && step.resource().equals(resource));
  }

  private static boolean isListener(Action action) {
    return action instanceof OctaviaAction.Create create && create.kind() == Kind.LISTENER;
  }
}
