package occm.octavia.inspect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.core.problem.Reason;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Ownership;
import occm.octavia.plan.Plan;
import occm.octavia.reconcile.PlanLoader;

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
    var candidates = new ArrayList<>(claims.foreign());
    candidates.removeIf(claim -> claims.target().isPresent() && !target.pointsAt(claim.id()));
    var shared = claims.target().map(List::of).orElse(claims.withNamesakesIn(plan.input().group()));
    shared.stream().filter(claim -> !claim.namesakeListeners().isEmpty()).forEach(candidates::add);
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

    var observed = plan.input().observed();
    var doubt =
        loader.answer(
            plan.request(),
            answers -> new Ownership(plan.request(), observed, answers).whyInUse(members, root));
    var rival =
        Optional.of("another load balancer has the Service's name too").filter(_ -> hasRival);
    var cluster = tags.stream().filter(tag -> tag.startsWith(Tags.CLUSTER_PREFIX)).findFirst();
    return new Adoption(
        root.id(), observed.addressOf(root), cluster.orElse(""), doubt.or(() -> rival));
  }
}
