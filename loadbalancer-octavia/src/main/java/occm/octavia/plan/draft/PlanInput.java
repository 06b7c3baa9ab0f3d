package occm.octavia.plan.draft;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities;
import occm.octavia.model.Owner;
import occm.octavia.model.Status;
import occm.octavia.model.observed.Answers;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.observed.Observed;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.spec.Cluster;
import occm.octavia.model.spec.ClusterSettings;
import occm.octavia.model.spec.Endpoint;
import occm.octavia.model.spec.Group;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.LoadBalancerSpec;
import occm.octavia.model.spec.Request;
import occm.octavia.model.spec.Vip;
import occm.octavia.model.stored.Names;
import occm.octavia.model.stored.SavedState;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Claims;
import occm.octavia.ownership.FloatingIpClaim;
import occm.octavia.ownership.FloatingIpClaims;
import occm.octavia.ownership.FloatingIpOwnership;
import occm.octavia.ownership.Ownership;
import occm.octavia.ownership.Spares;
import occm.octavia.ownership.StepPermissions;
import occm.octavia.plan.placement.SpecResolver;
import occm.openstack.octavia.LoadBalancer;

/**
 * What every planner knows: the request, the cloud, and who owns each resource.
 *
 * @param provider the serving load balancer's; empty unless {@link SpecResolver} has found it
 */
public record PlanInput(
    Request request,
    Observed observed,
    Ownership ownership,
    Claims claims,
    FloatingIpClaims floatingIps,
    History history,
    String provider) {
  public static PlanInput of(Request request, Observed observed, History history, Answers answers) {
    boolean protectedByGuest =
        observed.loadBalancers().stream()
            .map(found -> found.root().tags())
            .anyMatch(
                tags -> request.names().isTaggedOn(tags) && Tags.hasWish(tags, Tags.PROTECTED));
    var ownership =
        new Ownership(
            protectedByGuest ? request.with(request.spec().withProtection()) : request,
            observed,
            answers);
    return of(ownership, Claims.of(ownership), history, "");
  }

  private static PlanInput of(
      Ownership ownership, Claims claims, History history, String provider) {
    var request = ownership.request();
    var floatingIps =
        FloatingIpClaims.of(
            new FloatingIpOwnership(request, claims, ownership.answers()), ownership.observed());
    return new PlanInput(
        request, ownership.observed(), ownership, claims, floatingIps, history, provider);
  }

  public PlanInput withProvider(String other) {
    return new PlanInput(request, observed, ownership, claims, floatingIps, history, other);
  }

  public PlanInput with(LoadBalancerSpec other) {
    return with(request.with(other));
  }

  public PlanInput with(Request other) {
    return of(new Ownership(other, observed, answers()), claims, history, provider);
  }

  /** Plans for this load balancer as if it were the one that serves. */
  public PlanInput on(Claim other) {
    return of(ownership, new Claims(claims.all(), Optional.of(other)), history, provider);
  }

  public Spares spares() {
    return new Spares(ownership, claims);
  }

  public Answers answers() {
    return ownership.answers();
  }

  public Status status() {
    return request.status();
  }

  public StepPermissions permissions() {
    return new StepPermissions(
        ownership, claims, new FloatingIpOwnership(request, claims, answers()));
  }

  public LoadBalancerSpec spec() {
    return request.spec();
  }

  public Vip vip() {
    return request.spec().vip();
  }

  public SavedState saved() {
    return request.saved();
  }

  public Names names() {
    return request.names();
  }

  public ClusterSettings settings() {
    return request.settings();
  }

  public Optional<Group> group() {
    return spec().options().group();
  }

  /** Whether {@code members} is invalid, and Nodes would take the place of pods that serve. */
  public boolean mayHavePods(Claim claim) {
    var nodePorts =
        spec().listeners().stream().map(listener -> listener.pool().memberPort()).toList();
    return spec().members().source() == LoadBalancerSpec.Members.Source.UNKNOWN
        && claim.members().stream().anyMatch(member -> !nodePorts.contains(member.protocolPort()));
  }

  public boolean hasTags() {
    return Capabilities.hasTags(observed.version());
  }

  public Capabilities capabilities() {
    return new Capabilities(observed.version(), provider, settings().vouched());
  }

  public boolean can(Capabilities.Feature feature) {
    return capabilities().has(feature);
  }

  /** For a dual-stack load balancer, the VIP in the family of {@link #vip()}. */
  public String vipAddressOf(LoadBalancer root) {
    return Addresses.vipOf(root, vip().family()).orElse(root.vipAddress());
  }

  /** The families of a pool's members. Only a proxy can pass traffic between families. */
  public List<IpFamily> memberFamilies(ListenerKey key) {
    boolean proxies =
        can(Capabilities.Feature.MIXED_FAMILIES) && key.protocol() == ListenerKey.IpProtocol.TCP;
    return spec().members().families().subList(0, spec().isDualStack() && !proxies ? 2 : 1);
  }

  /** The target load balancer, unless it is about to be rebuilt. */
  public Optional<Claim> staying() {
    return claims.target().filter(claim -> !isToBeRecreated(claim));
  }

  /** Whether the user has asked for a rebuild, on every Service that uses the load balancer. */
  public boolean isToBeRecreated(Claim claim) {
    return claim.isHost()
        && spec().target().recreate().equals(claim.id())
        && ownership.othersAskToRecreate(claim);
  }

  /**
   * The address that clients know. If the status has only a host name, the address is a hint, and
   * the floating IP's claim decides whether the owner may have it.
   */
  public Optional<String> publishedAddress() {
    if (!status().isPublished()) {
      return Optional.empty();
    }
    var shown = status().addresses();
    return shown.stream()
        .filter(address -> Addresses.familyOf(address) == vip().family())
        .findFirst()
        .or(() -> shown.stream().findFirst())
        .or(saved()::address)
        .or(() -> floatingIps.idle().stream().map(FloatingIpClaim::address).findFirst());
  }

  /** Whether the user has asked for something that may cost the owner its address. */
  public boolean mayChangeAddress() {
    var recreate = spec().target().recreate();
    return saved().move().isPresent()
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

  /** Whether an ACTIVE load balancer has children that are still being created or updated. */
  public boolean hasPendingChildren() {
    boolean applies = can(Capabilities.Feature.ACTIVE_BEFORE_CHILDREN);
    var claim = target().filter(found -> applies && found.loadBalancer().isActive());
    return claim.stream()
        .flatMap(found -> found.childStatuses().stream())
        .anyMatch(Set.of(LoadBalancer.PENDING_CREATE, LoadBalancer.PENDING_UPDATE)::contains);
  }

  /** Whether a floating IP is on the load balancer, or is about to be attached again. */
  public boolean isPublic(Claim claim) {
    return floatingIps.on(claim.loadBalancer()).isPresent()
        || floatingIps.leftTo(claim, names()).isPresent();
  }

  public <T> T ask(Lookup<T> lookup) {
    return answers().get(lookup);
  }

  public Optional<Claim> target() {
    return claims.target();
  }

  public Optional<LoadBalancer> stayingLoadBalancer() {
    return staying().map(Claim::loadBalancer);
  }

  public List<Endpoint> nodes() {
    return request.nodes();
  }

  public Stream<Cluster.Peer> peers() {
    return request.peers();
  }

  public Owner owner() {
    return request.owner();
  }

  public List<ListenerSpec> listeners() {
    return spec().listeners();
  }

  public LoadBalancerSpec.Members members() {
    return spec().members();
  }

  public LoadBalancerSpec.Options options() {
    return spec().options();
  }

  public PortView ports() {
    return observed.ports();
  }

  public boolean deleting() {
    return request.deleting();
  }

  public String describe(Cluster.Peer peer) {
    return request.describe(peer.owner());
  }

  /** Empty also if the provider has no flavors. */
  public String flavorId() {
    return can(Capabilities.Feature.FLAVORS) ? spec().offer().flavorId() : "";
  }

  /** Empty also if the provider has no zones. */
  public String zone() {
    return can(Capabilities.Feature.ZONES) ? spec().offer().zone() : "";
  }

  public Optional<Group> ownGroup() {
    return request.ownGroup();
  }

  /** Without managed groups nothing is written to the Nodes' ports, so an older read will do. */
  public PortView nodePorts() {
    return settings().manageGroups() ? ports() : ask(new Lookup.RecentFirewalls(false)).ports();
  }
}
