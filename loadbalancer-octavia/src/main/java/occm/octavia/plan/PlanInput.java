package occm.octavia.plan;

import java.util.List;
import java.util.Optional;
import occm.core.net.Ip;
import occm.octavia.model.Capabilities;
import occm.octavia.model.ClusterSettings;
import occm.octavia.model.LoadBalancerSpec;
import occm.octavia.model.Names;
import occm.octavia.model.Observed;
import occm.octavia.model.Request;
import occm.octavia.model.SavedState;
import occm.octavia.model.StateAnnotation;
import occm.octavia.model.Tags;
import occm.octavia.model.Vip;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Claims;
import occm.octavia.ownership.Ownership;
import occm.openstack.network.FloatingIp;

/**
 * What every planner knows: the request, the cloud, and what in the cloud is whose.
 *
 * @param missingForLong whether the owner's load balancer has been gone for two drift checks
 */
public record PlanInput(
    Request request,
    Observed observed,
    Ownership ownership,
    Claims claims,
    boolean missingForLong) {
  public static PlanInput of(Request request, Observed observed, boolean missingForLong) {
    var ownership = new Ownership(request, observed);
    return new PlanInput(request, observed, ownership, Claims.of(ownership), missingForLong);
  }

  LoadBalancerSpec spec() {
    return request.spec();
  }

  Vip vip() {
    return request.spec().vip();
  }

  SavedState saved() {
    return request.saved();
  }

  Names names() {
    return request.names();
  }

  ClusterSettings settings() {
    return request.cluster().settings();
  }

  boolean hasTags() {
    return Capabilities.hasTags(observed.version());
  }

  /** An existing load balancer's provider decides, whatever the spec names. */
  Capabilities capabilities() {
    var provider = staying().map(claim -> claim.loadBalancer().provider());
    return new Capabilities(observed.version(), provider.orElse(spec().provider()));
  }

  boolean can(Capabilities.Feature feature) {
    return capabilities().has(feature);
  }

  /** The target, unless it is about to be rebuilt. */
  Optional<Claim> staying() {
    return claims.target().filter(claim -> !isToBeRecreated(claim));
  }

  /** Whether the user has asked for a rebuild, and no other Service uses the load balancer. */
  boolean isToBeRecreated(Claim claim) {
    return claim.isHost()
        && spec().target().recreate().equals(claim.id())
        && claim.otherUsers().isEmpty();
  }

  /** The address that clients know, also where the status has only a host name. */
  Optional<String> publishedAddress() {
    if (!saved().isPublished()) {
      return Optional.empty();
    }
    return Ip.parse(saved().published().getFirst().ip())
        .or(() -> Ip.parse(saved().text(StateAnnotation.ADDRESS)))
        .map(Ip::toString)
        .or(() -> unusedFloatingIps().stream().map(FloatingIp::floatingIpAddress).findFirst());
  }

  /** Whether the user has asked for something that may cost the owner its address. */
  boolean mayChangeAddress() {
    var recreate = spec().target().recreate();
    return saved().signed(StateAnnotation.MOVING_FROM).isPresent()
        || claims.others().stream().anyMatch(old -> old.isGuest() && !old.listeners().isEmpty())
        || (!recreate.isEmpty()
            && (recreate.equals(spec().target().loadBalancerId())
                || publishedAddress().equals(Optional.of(recreate))));
  }

  /** The owner's floating IPs that lead to no load balancer. */
  List<FloatingIp> unusedFloatingIps() {
    return observed.floatingIps().stream()
        .filter(ip -> isUnused(ip) && (ownership.owns(ip, "") || ownership.inherits(ip)))
        .toList();
  }

  /** The port of port-id outlives its load balancer, and the floating IP stays attached to it. */
  boolean isUnused(FloatingIp ip) {
    return !ip.isAttached()
        || (isOnUsersPort(ip)
            && claims.all().stream()
                .noneMatch(claim -> claim.loadBalancer().vipPortId().equals(ip.portId())));
  }

  boolean isOnUsersPort(FloatingIp ip) {
    return ip.isAttached() && ip.portId().equals(vip().portId());
  }

  /** The floating IP that a guest must attach again, since the host that would do it has gone. */
  Optional<FloatingIp> detachedAfterHostLeft(Claim guest) {
    var tags = guest.loadBalancer().tags();
    boolean hostLeft =
        !guest.isHost()
            && !guest.listeners().isEmpty()
            && tags.contains(names().clusterTag())
            && !Tags.namesAService(tags);
    return observed.floatingIps().stream()
        .filter(ip -> hostLeft && !ip.isAttached() && ownership.inherits(ip))
        .findFirst();
  }
}
