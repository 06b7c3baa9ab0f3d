package occm.octavia.plan;

import java.util.stream.Stream;
import occm.octavia.desired.Desired;
import occm.octavia.ownership.Claim;
import occm.octavia.placement.Placement;
import occm.octavia.settings.StateAnnotation;
import occm.octavia.step.GroupStep;

/** Plans one Service: towards its load balancer, or towards nothing. */
public final class Planner {
  private Planner() {}

  /**
   * Plans for a Service that wants a load balancer.
   *
   * @param missingForLong whether its load balancer has been gone for two drift checks
   */
  public static Plan ensure(
      PlanInput situation, Placement placement, Desired desired, boolean missingForLong) {
    var draft = new Draft();
    draft.errors.addAll(desired.errors());
    draft.warnings.addAll(desired.warnings());
    var creation = new CreationPlanner(situation, placement, desired, draft);
    situation
        .claims()
        .target()
        .ifPresentOrElse(
            target ->
                new UpdatePlanner(situation, placement, desired, draft, target).plan(creation),
            () -> creation.planMissing(missingForLong));
    if (draft.errors.isEmpty()) {
      new TagEditor(situation).noteAppliedTags(draft);
    } else {
      keepServingWhileBlocked(situation, placement, desired, draft);
    }
    return draft.toPlan();
  }

  /** Until a move to another load balancer can finish, clients still use the old one. */
  private static void keepServingWhileBlocked(
      PlanInput situation, Placement placement, Desired desired, Draft draft) {
    // The backends were chosen for the new one, and fit the old only on the same subnet.
    situation.claims().others().stream()
        .filter(_ -> situation.subject().hasEligibleNode())
        .filter(
            old ->
                old.loadBalancer().isActive()
                    && situation.ownership().statusHoldsAddressOf(old.loadBalancer()))
        .filter(
            old ->
                old.members().stream()
                    .allMatch(member -> member.subnetId().equals(placement.members().id())))
        .forEach(
            old ->
                draft.steps.addAll(
                    new ListenerPlanner(situation, desired, draft, old).membersOnly()));
  }

  /** Each kind of resource goes on its own, whatever else has already gone. */
  public static Plan remove(PlanInput situation) {
    var draft = new Draft();
    var release = new DeletionPlanner(situation, draft);
    situation.claims().all().forEach(release::plan);
    situation.looseFloatingIps().forEach(ip -> release.dispose(ip, false));
    situation
        .observed()
        .groups()
        .forEach(group -> draft.steps.add(new GroupStep.DeleteGroup(group, false)));
    if (draft.isClear() && !situation.service().deleting()) {
      // The ID of a load balancer to share is the user's own setting.
      boolean shares =
          situation.claims().target().filter(claim -> claim.role() == Claim.Role.GUEST).isPresent();
      Stream.of(StateAnnotation.values())
          .filter(memo -> memo != StateAnnotation.LOAD_BALANCER_ID || !shares)
          .forEach(memo -> draft.note(memo, ""));
    }
    return draft.toPlan();
  }
}
