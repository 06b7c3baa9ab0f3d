package occm.octavia.ownership;

import static java.util.Comparator.comparing;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.octavia.model.spec.Group;
import occm.octavia.model.spec.LoadBalancerSpec;
import occm.octavia.model.stored.Tags;
import occm.openstack.octavia.LoadBalancer;

/**
 * An owner's claim on every load balancer that was found for it.
 *
 * @param target the load balancer that should serve the owner
 */
public record Claims(List<Claim> all, Optional<Claim> target) {
  public static Claims of(Ownership ownership) {
    var all = ownership.observed().loadBalancers().stream().map(ownership::claimOn).toList();
    var namedId = ownership.request().spec().target().loadBalancerId();
    // The controller wrote a group guest's load-balancer-id, so the ID does not bind the guest.
    var guests =
        all.stream()
            .filter(claim -> claim.isGuest() && !claim.isRefused() && !claim.joinedByGroup())
            .toList();
    var named = guests.stream().filter(claim -> claim.id().equals(namedId)).findFirst();
    var hosted =
        all.stream()
            .filter(Claim::isHost)
            .min(comparing(Claim::loadBalancer, survivorFirst(ownership)));
    var group = ownership.request().options().group();
    if (group.isPresent()) {
      return new Claims(
          all,
          ofGroup(group.get(), all, ownership)
              .filter(claim -> !claim.isRefused())
              .or(() -> hosted));
    }
    // A user who stops sharing removes only load-balancer-id. If load-balancer-address has gone
    // too, a GitOps tool stripped both, and the guest stays. An unpublished guest never had an
    // address.
    boolean stripped =
        namedId.isEmpty()
            && ownership.request().status().isPublished()
            && ownership.request().saved().address().isEmpty();
    var joined =
        guests.stream().filter(claim -> stripped && !claim.listeners().isEmpty()).findFirst();
    return new Claims(all, named.or(() -> hosted).or(() -> joined));
  }

  /** The load balancer that the owner asks to join or adopt, and may not. */
  public Optional<Claim> refused(LoadBalancerSpec spec) {
    var group = spec.options().group();
    boolean joined =
        group.filter(one -> target.filter(claim -> claim.isOf(one)).isPresent()).isPresent();
    Predicate<Claim> asked =
        claim ->
            claim.isGuest()
                ? group
                    .map(one -> claim.isOf(one) && !joined)
                    .orElse(claim.id().equals(spec.target().loadBalancerId()))
                : claim.id().equals(spec.target().adopt());
    return all.stream().filter(Claim::isRefused).filter(asked).findFirst();
  }

  public List<Claim> others() {
    var targetId = target.map(Claim::id).orElse("");
    return all.stream().filter(claim -> !claim.id().equals(targetId)).toList();
  }

  /** Load balancers with the owner's name that are someone else's and not being deleted. */
  public List<Claim> foreign() {
    return live()
        .filter(claim -> claim.role() == Claim.Role.FOREIGN && !claim.isRefused())
        .toList();
  }

  /** Among duplicates, a Service stays where it serves, and others join the most used one. */
  private static Optional<Claim> ofGroup(Group group, List<Claim> all, Ownership ownership) {
    var request = ownership.request();
    var order =
        comparing((LoadBalancer root) -> !ownership.statusHoldsAddressOf(root))
            .thenComparing(root -> !hasKnownFloatingIp(root, ownership))
            .thenComparingLong(root -> -Tags.usersIn(root.tags()).size())
            .thenComparing(survivorFirst(ownership));
    return all.stream()
        .filter(claim -> claim.role() != Claim.Role.FOREIGN && claim.isOf(group))
        .filter(claim -> !claim.loadBalancer().isBeingDeleted())
        .filter(
            claim ->
                claim.isHost()
                    || claim.tags().contains(request.names().clusterTag())
                    || request.spec().target().pointsAt(claim.id()))
        .min(comparing(Claim::loadBalancer, order));
  }

  /** The group's load balancers with others' listeners in the owner's name, as after a restore. */
  public List<Claim> withNamesakesIn(Optional<Group> group) {
    var ofGroup = live().filter(claim -> group.filter(claim::isOf).isPresent());
    return ofGroup.filter(claim -> !claim.namesakeListeners().isEmpty()).toList();
  }

  /** Among duplicates, the load balancer that clients know survives, or else the oldest. */
  private static Comparator<LoadBalancer> survivorFirst(Ownership ownership) {
    var target = ownership.request().spec().target();
    return comparing((LoadBalancer root) -> root.isBeingDeleted())
        .thenComparing(root -> !root.id().equals(target.adopt()))
        .thenComparing(root -> !ownership.statusHoldsAddressOf(root))
        .thenComparing(root -> !hasKnownFloatingIp(root, ownership))
        .thenComparing(root -> !root.id().equals(target.loadBalancerId()))
        .thenComparing(root -> ownership.observed().floatingIpOn(root).isEmpty())
        .thenComparing(LoadBalancer::createdAt)
        .thenComparing(LoadBalancer::id);
  }

  /** A status that has only a host name does not show where the floating IP has moved. */
  private static boolean hasKnownFloatingIp(LoadBalancer root, Ownership ownership) {
    return ownership
        .observed()
        .floatingIpOn(root)
        .filter(ip -> ownership.request().knownAddresses().contains(ip.floatingIpAddress()))
        .isPresent();
  }

  private Stream<Claim> live() {
    return all.stream().filter(claim -> !claim.loadBalancer().isBeingDeleted());
  }
}
