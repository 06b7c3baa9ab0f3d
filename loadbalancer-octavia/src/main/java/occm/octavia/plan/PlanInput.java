package occm.octavia.plan;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.Service;
import occm.core.net.Ip;
import occm.octavia.naming.Names;
import occm.octavia.naming.Tags;
import occm.octavia.observed.Capabilities;
import occm.octavia.observed.Observed;
import occm.octavia.observed.Subject;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Claims;
import occm.octavia.ownership.Ownership;
import occm.octavia.settings.ServiceSettings;
import occm.octavia.settings.StateAnnotation;
import occm.openstack.network.FloatingIp;

/** What every planner knows: the Service, the cloud, and what in it is whose. */
public record PlanInput(Ownership ownership, Claims claims) {
  public static PlanInput of(Subject subject, Observed observed) {
    var ownership = new Ownership(subject, observed);
    return new PlanInput(ownership, Claims.of(ownership));
  }

  public Subject subject() {
    return ownership.subject();
  }

  public Observed observed() {
    return ownership.observed();
  }

  Service service() {
    return subject().service();
  }

  ServiceSettings settings() {
    return subject().settings();
  }

  Names names() {
    return subject().names();
  }

  boolean hasTags() {
    return Capabilities.hasTags(observed().version());
  }

  /** The address that clients know, also where the status has only a host name. */
  Optional<String> publishedAddress() {
    if (!subject().isPublished()) {
      return Optional.empty();
    }
    return Stream.of(service().ingress().getFirst().ip(), StateAnnotation.ADDRESS.textOn(service()))
        .flatMap(text -> Ip.parse(text).stream())
        .map(Ip::toString)
        .findFirst()
        .or(() -> looseFloatingIps().stream().map(FloatingIp::floatingIpAddress).findFirst());
  }

  /** Whether the user has asked for something that may cost the Service its address. */
  boolean mayChangeAddress() {
    var control = settings().control();
    return StateAnnotation.MOVING_FROM.signedOn(service()).isPresent()
        || isLeavingSharedLoadBalancer()
        || (!control.recreate().isEmpty()
            && (control.recreate().equals(control.loadBalancerId())
                || publishedAddress().filter(control.recreate()::equals).isPresent()));
  }

  /** The Service's own floating IPs that serve nothing. */
  List<FloatingIp> looseFloatingIps() {
    return observed().floatingIps().stream()
        .filter(ip -> isIdle(ip) && (ownership.owns(ip, "") || ownership.inherits(ip)))
        .toList();
  }

  /** A port that the user gave as the VIP outlives its load balancer, and keeps the floating IP. */
  boolean isIdle(FloatingIp ip) {
    return !ip.isAttached()
        || (isOnGivenPort(ip)
            && claims.all().stream()
                .noneMatch(claim -> claim.loadBalancer().vipPortId().equals(ip.portId())));
  }

  /** Once its owner has gone, only the guests can put a load balancer's floating IP back. */
  Optional<FloatingIp> detachedFromOwnerless(Claim host) {
    var tags = host.loadBalancer().tags();
    boolean ownerless =
        !host.isOwner()
            && !host.listeners().isEmpty()
            && tags.contains(names().clusterTag())
            && tags.stream().noneMatch(tag -> tag.startsWith(Tags.SERVICE_PREFIX));
    return observed().floatingIps().stream()
        .filter(ip -> ownerless && !ip.isAttached() && ownership.inherits(ip))
        .findFirst();
  }

  boolean isOnGivenPort(FloatingIp ip) {
    return ip.isAttached() && ip.portId().equals(settings().vip().portId());
  }

  private boolean isLeavingSharedLoadBalancer() {
    return claims.others().stream()
        .anyMatch(claim -> claim.role() == Claim.Role.GUEST && !claim.listeners().isEmpty());
  }
}
