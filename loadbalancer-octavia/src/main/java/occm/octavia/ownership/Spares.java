package occm.octavia.ownership;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Optional;
import occm.octavia.model.stored.Tags;

/**
 * The other load balancers that the host of an owner's load balancer has, and that its floating IP
 * does not lead to. A rebuild has one: first the successor, and after the move the old one.
 */
public record Spares(Ownership ownership, Claims claims) {
  public List<Claim> all() {
    return claims.target().filter(this::hasFloatingIp).stream()
        .flatMap(
            target ->
                claims.others().stream()
                    .filter(
                        other ->
                            !hasFloatingIp(other)
                                && !ownership.statusHoldsAddressOf(other.loadBalancer())
                                && haveOneHost(target, other)))
        .toList();
  }

  /** The first that was made after the load balancer that serves. */
  public Optional<Claim> successor() {
    return all().stream()
        .filter(
            spare ->
                claims
                            .target()
                            .orElseThrow()
                            .loadBalancer()
                            .createdAt()
                            .compareTo(spare.loadBalancer().createdAt())
                        <= 0
                    && !isNamedByRecreate(spare))
        .min(comparing((Claim spare) -> spare.loadBalancer().createdAt()).thenComparing(Claim::id));
  }

  /** The load balancer that the floating IP has left, until its deletion begins. */
  public Optional<Claim> replaced() {
    return all().stream()
        .filter(spare -> isNamedByRecreate(spare) && !spare.loadBalancer().isBeingDeleted())
        .findFirst();
  }

  /**
   * Whether the owner is the host, and every guest there is served by the other load balancer or is
   * leaving.
   */
  public boolean mayDeleteWhole(Claim claim) {
    var request = ownership.request();
    return claim.isHost()
        && all().contains(claim)
        && claim.otherUsers().stream()
            .allMatch(
                user ->
                    request
                        .peerWith(List.of(user))
                        .filter(
                            peer ->
                                peer.leaving()
                                    || (peer.group().isPresent()
                                        && claims
                                            .target()
                                            .orElseThrow()
                                            .otherUsers()
                                            .contains(user)))
                        .isPresent());
  }

  private boolean haveOneHost(Claim target, Claim other) {
    if (target.isHost()) {
      return other.isHost() && !Tags.isProtectedAndUnused(other.loadBalancer());
    }
    return other.isGuest()
        && ownership
            .request()
            .options()
            .group()
            .filter(group -> target.isOf(group) && other.isOf(group))
            .isPresent()
        && target.tags().stream()
            .anyMatch(tag -> tag.startsWith(Tags.SERVICE_PREFIX) && other.tags().contains(tag));
  }

  private boolean isNamedByRecreate(Claim claim) {
    return ownership.request().spec().target().recreate().equals(claim.id());
  }

  private boolean hasFloatingIp(Claim claim) {
    return ownership.observed().floatingIpOn(claim.loadBalancer()).isPresent();
  }
}
