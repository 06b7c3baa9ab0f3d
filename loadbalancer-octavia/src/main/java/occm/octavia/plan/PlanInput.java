package occm.octavia.plan;

import java.util.List;
import java.util.Optional;
import occm.core.net.Ip;
import occm.core.net.IpFamily;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities;
import occm.octavia.model.Cluster;
import occm.octavia.model.ClusterSettings;
import occm.octavia.model.Group;
import occm.octavia.model.ListenerKey;
import occm.octavia.model.LoadBalancerSpec;
import occm.octavia.model.Names;
import occm.octavia.model.Observed;
import occm.octavia.model.Owner;
import occm.octavia.model.Request;
import occm.octavia.model.SavedState;
import occm.octavia.model.StateAnnotation;
import occm.octavia.model.Tags;
import occm.octavia.model.Vip;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Claims;
import occm.octavia.ownership.Namespaces;
import occm.octavia.ownership.Ownership;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.LoadBalancer;

/**
 * What every planner knows: the request, the cloud, and what in the cloud is whose.
 *
 * @param provider that of the load balancer which will serve; empty until {@link SpecResolver} has
 *     found it, or if it cannot
 */
public record PlanInput(
    Request request,
    Observed observed,
    Ownership ownership,
    Claims claims,
    History history,
    String provider) {
  public static PlanInput of(Request request, Observed observed, History history) {
    var ownership = new Ownership(request, observed);
    return new PlanInput(request, observed, ownership, Claims.of(ownership), history, "");
  }

  PlanInput withProvider(String other) {
    return new PlanInput(request, observed, ownership, claims, history, other);
  }

  PlanInput with(LoadBalancerSpec other) {
    return with(request.with(other));
  }

  PlanInput with(SavedState other) {
    return with(request.with(other));
  }

  private PlanInput with(Request other) {
    return new PlanInput(
        other, observed, new Ownership(other, observed), claims, history, provider);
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

  Optional<Group> group() {
    return spec().options().group();
  }

  /** Empty also if the group is another namespace's. */
  Optional<Group> ownGroup() {
    return group().filter(group -> group.namespace().equals(request.owner().namespace()));
  }

  /** Whether {@code members} is invalid, and Nodes would take the place of pods that serve. */
  boolean mayHavePods(Claim claim) {
    var nodePorts =
        spec().listeners().stream().map(listener -> listener.pool().memberPort()).toList();
    return spec().members().source() == LoadBalancerSpec.Members.Source.UNKNOWN
        && claim.members().stream().anyMatch(member -> !nodePorts.contains(member.protocolPort()));
  }

  boolean hasTags() {
    return Capabilities.hasTags(observed.version());
  }

  Capabilities capabilities() {
    return new Capabilities(observed.version(), provider);
  }

  boolean can(Capabilities.Feature feature) {
    return capabilities().has(feature);
  }

  /** Of a load balancer with two, the one of the family that {@link #vip()} has. */
  String vipAddressOf(LoadBalancer root) {
    return Addresses.vipOf(root, vip().family()).orElse(root.vipAddress());
  }

  /**
   * The families of a pool's members. Only a proxy can pass one family's traffic to members of the
   * other.
   */
  List<IpFamily> memberFamilies(ListenerKey key) {
    boolean proxies =
        can(Capabilities.Feature.MIXED_FAMILIES) && key.protocol() == ListenerKey.IpProtocol.TCP;
    return spec().members().families().subList(0, spec().isDualStack() && !proxies ? 2 : 1);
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
    var ofVipFamily =
        saved().published().stream()
            .filter(entry -> Addresses.familyOf(entry.ip()) == vip().family());
    return Ip.parse(ofVipFamily.findFirst().orElse(saved().published().getFirst()).ip())
        .or(() -> Ip.parse(saved().text(StateAnnotation.ADDRESS)))
        .map(Ip::toString)
        .or(() -> unusedFloatingIps().stream().map(FloatingIp::floatingIpAddress).findFirst());
  }

  /** Whether the user has asked for something that may cost the owner its address. */
  boolean mayChangeAddress() {
    var recreate = spec().target().recreate();
    return saved().signed(StateAnnotation.MOVING_FROM).isPresent()
        || claims.others().stream()
            .anyMatch(
                old ->
                    old.isGuest()
                        && !old.listeners().isEmpty()
                        && group().filter(old::isOf).isEmpty())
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

  /** Whether it is another Service's address, which is detached while that is rebuilt or moved. */
  boolean isAnothers(FloatingIp ip) {
    var address = ip.floatingIpAddress();
    boolean leftBehind = ip.tags().contains(Tags.KEEP) || ip.tags().contains(Tags.PROTECTED);
    return !saved().statusHolds(address)
        && request
            .peers()
            .filter(peer -> !peer.leaving())
            .anyMatch(
                peer ->
                    peer.publishes(address)
                        || (!leftBehind && ip.tags().contains(Tags.of(peer.owner()))));
  }

  /** The Service, this one included, that asks for this floating IP by its address. */
  Optional<Owner> requesterOf(FloatingIp ip) {
    var address = ip.floatingIpAddress();
    if (!request.deleting()
        && vip().wantsFloatingIp()
        && vip().requested().equals(Optional.of(address))) {
      return Optional.of(request.owner());
    }
    return request
        .peers()
        .filter(peer -> peer.requestedAddress().equals(address))
        .map(Cluster.Peer::owner)
        .filter(new Namespaces(request)::mayHandOverTo)
        .findFirst();
  }

  /**
   * Whether the provider is still setting up children of the active load balancer. A member on its
   * way out does not count.
   */
  public boolean hasPendingChildren() {
    var claim =
        claims
            .target()
            .filter(
                found ->
                    found.loadBalancer().isActive()
                        && can(Capabilities.Feature.ACTIVE_BEFORE_CHILDREN));
    return claim.stream()
        .flatMap(found -> found.childStatuses().stream())
        .anyMatch(
            status ->
                status.equals(LoadBalancer.PENDING_CREATE)
                    || status.equals(LoadBalancer.PENDING_UPDATE));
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
