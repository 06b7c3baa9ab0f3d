package occm.octavia.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.Ref;
import occm.octavia.model.SecurityGroupAction;
import occm.octavia.model.Step;
import occm.octavia.ownership.Evidence;

/**
 * Decides which plans may rest on an earlier read of the cloud. Their steps delete no resource and
 * open nothing to clients.
 */
public final class MemberOnlyPlans {
  private MemberOnlyPlans() {}

  /** Whether the owner is Ready and stays so, whatever the plan has left to do. */
  public static boolean accepts(Plan plan) {
    var status = plan.request().status();
    return needsOnlyMembers(plan)
        && status.isPublished()
        && status.wasReady()
        && (plan.addresses().isEmpty() || plan.isPublished());
  }

  /** Whether its one load balancer serves, and needs at most a change of members. */
  public static boolean needsOnlyMembers(Plan plan) {
    var input = plan.input();
    var claim =
        plan.target().filter(found -> found.isProvedBy(Evidence.SERVICE_UID, Evidence.BOUND));
    return claim.isPresent()
        && input.observed().loadBalancers().size() == 1
        && !input.request().deleting()
        && plan.errors().isEmpty()
        && plan.unapplied().isEmpty()
        && !plan.awaitsPublication()
        && !input.hasPendingChildren()
        && plan.steps().stream().allMatch(MemberOnlyPlans::followsMembers)
        && OutcomePlanner.keepsServing(plan);
  }

  /**
   * Puts the pools that were {@code written} last at the end, or under steady change only the first
   * would be served.
   */
  public static Plan inTurn(Plan plan, List<String> written) {
    ToIntFunction<Step> turn =
        step ->
            switch (step.action()) {
              case OctaviaAction.MemberWrite write
                  when write.target() instanceof Ref.Existing(var id) ->
                  written.indexOf(id);
              case SecurityGroupAction.AddToPorts _ -> Integer.MIN_VALUE;
              default -> Integer.MAX_VALUE;
            };
    return plan.withSteps(plan.steps().stream().sorted(Comparator.comparingInt(turn)).toList());
  }

  /**
   * The pool whose existing members the next write to Octavia would change, and so must know as
   * they are now.
   */
  public static Optional<String> overwrittenPool(List<Step> steps) {
    return steps.stream()
        .map(Step::action)
        .filter(OctaviaAction.class::isInstance)
        .findFirst()
        .flatMap(
            action ->
                action instanceof OctaviaAction.MemberWrite write
                        && !onlyAdds(write)
                        && write.target() instanceof Ref.Existing(var id)
                    ? Optional.of(id)
                    : Optional.empty());
  }

  private static boolean onlyAdds(OctaviaAction.MemberWrite write) {
    return write instanceof OctaviaAction.AddMember
        || (write instanceof OctaviaAction.SetMembers set
            && set.scope() == OctaviaAction.SetMembers.Scope.NEW);
  }

  private static boolean followsMembers(Step step) {
    return step.is(OctaviaAction.MemberWrite.class)
        || step.is(SecurityGroupAction.AddToPorts.class)
        || step.is(SecurityGroupAction.RemoveFromPorts.class);
  }
}
