package occm.octavia.plan;

import static java.util.stream.Collectors.toSet;

import java.util.Optional;
import java.util.Set;
import occm.octavia.model.ObservedLoadBalancer;
import occm.octavia.model.ObservedPool;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.Ref;
import occm.octavia.model.Step;
import occm.octavia.ownership.Evidence;

/**
 * The one step that a plan runs now, and the pools whose members and monitor it depends on. Of the
 * other pools, an earlier read will do.
 */
public record NextWrite(Step step, Set<String> poolIds) {
  /** Empty if what happens next depends on every pool. */
  public static Optional<NextWrite> of(Plan plan) {
    var found = plan.input().observed().loadBalancers();
    var ready = plan.steps().stream().filter(step -> step.after().isEmpty()).toList();
    // Without a tag or a binding, the members are evidence of whose load balancer it is.
    boolean proved =
        plan.target()
            .filter(claim -> claim.isProvedBy(Evidence.SERVICE_UID, Evidence.BOUND))
            .isPresent();
    if (!proved
        || found.size() != 1
        || !plan.errors().isEmpty()
        || !ready.stream().allMatch(NextWrite::keepsTheLoadBalancer)
        // Such a plan is the basis of the following ones, which read less still.
        || MemberOnlyPlans.accepts(plan)) {
      return Optional.empty();
    }
    return ready.stream()
        .findFirst()
        .map(step -> new NextWrite(step, poolsOf(step, found.getFirst())));
  }

  /** The pool of the step's port, and those without a listener, which may be about to get one. */
  public static Set<String> poolsOf(Step step, ObservedLoadBalancer parent) {
    return parent.pools().stream()
        .map(ObservedPool::pool)
        .filter(
            pool ->
                pool.listeners().isEmpty()
                    || (step.action() instanceof OctaviaAction.Write write
                        && write.target() instanceof Ref.Existing(var id)
                        && (id.equals(pool.id())
                            || id.equals(pool.healthmonitorId())
                            || pool.listeners().stream().anyMatch(one -> one.id().equals(id)))))
        .map(pool -> pool.id())
        .collect(toSet());
  }

  /** The same plan, but no other step takes this one's place if it fails. */
  public Plan aloneIn(Plan plan) {
    var alone =
        new Step(step.id(), step.action(), step.after(), Step.OnFailure.STOP, step.repairs());
    return plan.withSteps(
        plan.steps().stream().map(one -> one.equals(step) ? alone : one).toList());
  }

  private static boolean keepsTheLoadBalancer(Step step) {
    return step.is(OctaviaAction.Write.class) && !step.is(OctaviaAction.DeleteLoadBalancer.class);
  }
}
