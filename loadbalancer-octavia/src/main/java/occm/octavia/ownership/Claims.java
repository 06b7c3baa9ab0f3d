package occm.octavia.ownership;

import static java.util.Comparator.comparing;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import occm.octavia.model.StateAnnotation;
import occm.openstack.octavia.LoadBalancer;

/**
 * An owner's claim on every load balancer that was found for it.
 *
 * @param target the one that it should be served from
 */
public record Claims(List<Claim> all, Optional<Claim> target) {
  public static Claims of(Ownership ownership) {
    var all = ownership.observed().loadBalancers().stream().map(ownership::claimOn).toList();
    var namedId = ownership.request().spec().target().loadBalancerId();
    var guests = all.stream().filter(Claim::isGuest).toList();
    var named = guests.stream().filter(claim -> claim.id().equals(namedId)).findFirst();
    var hosted =
        all.stream()
            .filter(Claim::isHost)
            .min(comparing(Claim::loadBalancer, survivorFirst(ownership)));
    // A user who stops sharing removes only load-balancer-id. If load-balancer-address has gone
    // too, a GitOps tool stripped both, and the guest stays.
    boolean stripped =
        namedId.isEmpty() && ownership.request().saved().text(StateAnnotation.ADDRESS).isEmpty();
    var joined =
        guests.stream().filter(claim -> stripped && !claim.listeners().isEmpty()).findFirst();
    return new Claims(all, named.or(() -> hosted).or(() -> joined));
  }

  public List<Claim> others() {
    var targetId = target.map(Claim::id).orElse("");
    return all.stream().filter(claim -> !claim.id().equals(targetId)).toList();
  }

  /** Namesakes that are someone else's, and are not being deleted. */
  public List<Claim> foreign() {
    return all.stream()
        .filter(
            claim -> claim.role() == Claim.Role.FOREIGN && !claim.loadBalancer().isBeingDeleted())
        .toList();
  }

  /** Among twins, the one that clients know survives, or else the oldest. */
  private static Comparator<LoadBalancer> survivorFirst(Ownership ownership) {
    var target = ownership.request().spec().target();
    return comparing((LoadBalancer root) -> root.isBeingDeleted())
        .thenComparing(root -> !root.id().equals(target.adopt()))
        .thenComparing(root -> !ownership.statusHoldsAddressOf(root))
        .thenComparing(root -> !root.id().equals(target.loadBalancerId()))
        .thenComparing(root -> ownership.observed().floatingIpOn(root).isEmpty())
        .thenComparing(LoadBalancer::createdAt)
        .thenComparing(LoadBalancer::id);
  }
}
