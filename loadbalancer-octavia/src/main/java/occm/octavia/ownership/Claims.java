package occm.octavia.ownership;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Optional;
import occm.octavia.ownership.Claim.Role;
import occm.octavia.settings.StateAnnotation;
import occm.openstack.octavia.LoadBalancer;

/**
 * A Service's standing on every load balancer that was found for it.
 *
 * @param target the one that it should be served from
 */
public record Claims(List<Claim> all, Optional<Claim> target) {
  public static Claims of(Ownership ownership) {
    var all = ownership.observed().loadBalancers().stream().map(ownership::claimOn).toList();
    var subject = ownership.subject();
    var control = subject.settings().control();
    // Among twins, the one that clients know survives, or else the oldest.
    var owned =
        all.stream()
            .filter(Claim::isOwner)
            .min(
                comparing(
                        (Claim claim) ->
                            claim
                                .loadBalancer()
                                .provisioningStatus()
                                .equals(LoadBalancer.PENDING_DELETE))
                    .thenComparing(claim -> !claim.id().equals(control.adopt()))
                    .thenComparing(claim -> !ownership.statusHoldsAddressOf(claim.loadBalancer()))
                    .thenComparing(claim -> !claim.id().equals(control.loadBalancerId()))
                    .thenComparing(
                        claim -> ownership.observed().floatingIpOn(claim.loadBalancer()).isEmpty())
                    .thenComparing(claim -> claim.loadBalancer().createdAt())
                    .thenComparing(Claim::id));
    var guest = all.stream().filter(claim -> claim.role() == Role.GUEST).toList();
    var named =
        guest.stream().filter(claim -> claim.id().equals(control.loadBalancerId())).findFirst();
    // Removing load-balancer-id alone asks to stop sharing. If the address went too, a tool did it.
    boolean stripped =
        control.loadBalancerId().isEmpty()
            && StateAnnotation.ADDRESS.textOn(subject.service()).isEmpty();
    var joined =
        guest.stream().filter(claim -> stripped && !claim.listeners().isEmpty()).findFirst();
    return new Claims(all, named.or(() -> owned).or(() -> joined));
  }

  public List<Claim> others() {
    return all.stream()
        .filter(claim -> target.filter(chosen -> chosen.id().equals(claim.id())).isEmpty())
        .toList();
  }

  /** Namesakes that are someone else's, and are not on their way out. */
  public List<Claim> strangers() {
    return all.stream()
        .filter(
            claim ->
                claim.role() == Role.FOREIGN
                    && !claim
                        .loadBalancer()
                        .provisioningStatus()
                        .equals(LoadBalancer.PENDING_DELETE))
        .toList();
  }
}
