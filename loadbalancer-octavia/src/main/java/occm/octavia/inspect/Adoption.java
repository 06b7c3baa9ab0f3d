package occm.octavia.inspect;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.problem.Reason;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Ownership;
import occm.octavia.plan.Plan;
import occm.octavia.reconcile.PlanLoader;
import occm.openstack.network.FloatingIp;

/**
 * A load balancer that a Service would take over if its {@code adopt} annotation named it.
 *
 * @param address its floating IP, or else its VIP
 * @param formerCluster the tag of the cluster that it was made for; empty if upstream made it
 * @param doubt why another cluster may still use it; empty if its members show that none does
 */
public record Adoption(
    String loadBalancerId, String address, String formerCluster, Optional<String> doubt) {
  public static final String ANNOTATION = StateAnnotation.ADOPT.annotation();

  private static final Set<Reason> REASONS =
      Set.of(Reason.LOAD_BALANCER_NOT_OURS, Reason.LOAD_BALANCER_PROTECTED);

  /** None unless the plan fails over a namesake, so a Service that is served is never moved. */
  public static List<Adoption> find(Plan plan, PlanLoader loader) {
    if (plan.errors().stream().noneMatch(error -> REASONS.contains(error.reason()))) {
      return List.of();
    }
    var claims = plan.input().claims();
    var target = plan.request().spec().target();
    var candidates =
        Stream.concat(
                claims.foreign().stream()
                    .filter(claim -> claims.target().isEmpty() || target.pointsAt(claim.id())),
                claims
                    .target()
                    .map(List::of)
                    .orElseGet(
                        () -> claims.withNamesakesIn(plan.request().spec().options().group()))
                    .stream()
                    .filter(claim -> !claim.namesakeListeners().isEmpty()))
            .toList();
    return candidates.stream()
        .map(claim -> of(claim, candidates.size() > 1, plan, loader))
        .toList();
  }

  private static Adoption of(Claim claim, boolean hasRival, Plan plan, PlanLoader loader) {
    var root = claim.loadBalancer();
    // A guest takes over only its listeners.
    var listeners = claim.namesakeListeners();
    var tags = claim.isGuest() ? listeners.getFirst().tags() : root.tags();
    var members =
        claim.isGuest() ? claim.observed().membersOf(listeners) : claim.observed().members();

    return new Adoption(
        root.id(),
        plan.input()
            .observed()
            .floatingIpOn(root)
            .map(FloatingIp::floatingIpAddress)
            .orElse(root.vipAddress()),
        tags.stream().filter(tag -> tag.startsWith(Tags.CLUSTER_PREFIX)).findFirst().orElse(""),
        loader
            .answer(
                plan.request(),
                answers ->
                    new Ownership(plan.request(), plan.input().observed(), answers)
                        .whyInUse(members, root))
            .or(
                () ->
                    Optional.of("another load balancer has the Service's name too")
                        .filter(_ -> hasRival)));
  }
}
