package occm.octavia.model.spec;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities;
import occm.octavia.model.stored.Names;
import occm.octavia.model.stored.Tags;
import occm.openstack.octavia.LoadBalancer;

/**
 * The load balancer that an owner asks for. Independent of the cloud. Unset text is empty.
 *
 * @param provider for a new load balancer; empty for the cloud's default
 * @param hostname published instead of the address
 * @param vips one, or one of each family
 * @param tags the tags that annotations ask for
 */
public record LoadBalancerSpec(
    Names names,
    Target target,
    String provider,
    String flavorId,
    String zone,
    String hostname,
    List<Vip> vips,
    List<ListenerSpec> listeners,
    Members members,
    List<String> tags,
    Options options) {

  /** The annotations {@code load-balancer-id}, {@code adopt} and {@code recreate}. */
  public record Target(String loadBalancerId, String adopt, String recreate) {
    public boolean pointsAt(String id) {
      return loadBalancerId.equals(id) || adopt.equals(id);
    }
  }

  /**
   * The members of all the pools.
   *
   * @param endpoints the selected Nodes, or every Node if none is eligible. For pods, the Nodes
   *     that they run on
   * @param draining the names of the Nodes that are to get no new connections
   * @param families the Service's first family, which may differ from the VIP's, and with
   *     dual-stack its second
   * @param selector the text of node-selector, for messages
   * @param localTraffic whether a Node drops traffic unless it runs one of the Service's pods
   * @param healthCheckPort where kube-proxy answers whether a Node runs a pod; 0 if there is none
   * @param noneEligible why, if no Node may take traffic
   */
  public record Members(
      Source source,
      List<Endpoint> endpoints,
      Set<String> draining,
      List<IpFamily> families,
      String subnetId,
      String selector,
      boolean localTraffic,
      int healthCheckPort,
      Optional<Problem> noneEligible) {
    public enum Source {
      NODES,
      PODS,
      /** The annotation {@code members} is invalid. The other fields are filled as for Nodes. */
      UNKNOWN
    }

    Members with(int familyCount, String otherSubnetId) {
      return new Members(
          source,
          endpoints,
          draining,
          families.subList(0, familyCount),
          otherSubnetId,
          selector,
          localTraffic,
          healthCheckPort,
          noneEligible);
    }

    public boolean arePods() {
      return source == Source.PODS;
    }

    public IpFamily family() {
      return families.getFirst();
    }
  }

  /** Unless {@code providerAnnotated}, the provider comes from cloud.conf. */
  public record Options(
      boolean providerAnnotated,
      boolean deletionProtection,
      boolean prefersDualStack,
      Optional<Group> group,
      Invitation shareWith) {
    /** Treats the provider as annotated, so that the provider's default algorithm applies. */
    Options withOwnProvider() {
      return new Options(true, deletionProtection, prefersDualStack, group, shareWith);
    }
  }

  /** What only a rebuild can change about an existing load balancer. */
  public record Location(
      String provider,
      String subnetId,
      String portId,
      String flavorId,
      String zone,
      String memberSubnetId,
      boolean dualStack) {
    public boolean isOf(LoadBalancer root) {
      return dualStack == Addresses.isDualStack(root)
          && List.of(provider, subnetId, flavorId, zone)
              .equals(
                  List.of(
                      root.provider(),
                      root.vipSubnetId(),
                      root.flavorId(),
                      root.availabilityZone()));
    }
  }

  /** The VIP that Octavia calls {@code vip_address}. */
  public Vip vip() {
    return vips.getFirst();
  }

  public boolean isDualStack() {
    return vips.size() > 1;
  }

  public List<IpFamily> vipFamilies() {
    return vips.stream().map(Vip::family).toList();
  }

  /** The listeners whose source ranges refuse some client. */
  public List<ListenerSpec> restrictedListeners() {
    return listeners.stream()
        .filter(one -> !one.sourceRanges().admitsEveryone(vipFamilies()))
        .toList();
  }

  /** Whether a load balancer at that location would satisfy this spec. */
  public boolean mayBeAt(Location there) {
    return vip().networkId().isEmpty()
        && (there.dualStack() || !isDualStack())
        && vip().requested().filter(_ -> !vip().wantsFloatingIp()).isEmpty()
        && List.of("", there.provider()).contains(provider)
        && List.of("", there.subnetId()).contains(vip().subnetId())
        && List.of("", there.portId()).contains(vip().portId())
        && List.of("", there.flavorId()).contains(flavorId)
        && List.of("", there.zone()).contains(zone);
  }

  public LoadBalancerSpec at(Location there, boolean onItsPort) {
    int count = there.dualStack() ? vips.size() : 1;
    var moved =
        vips.stream()
            .limit(count)
            .map(
                old ->
                    new Vip(
                        old.family(),
                        old.internal(),
                        old.internalRespelt(),
                        onItsPort ? there.portId() : "",
                        there.subnetId(),
                        "",
                        old.requested().filter(_ -> old.wantsFloatingIp()),
                        old.floating()));
    var behind = members.with(count, there.memberSubnetId());
    return new LoadBalancerSpec(
        names,
        target,
        there.provider(),
        there.flavorId(),
        there.zone(),
        hostname,
        moved.toList(),
        listeners,
        behind,
        tags,
        Capabilities.isSameProvider(provider, there.provider())
            ? options
            : options.withOwnProvider());
  }

  public LoadBalancerSpec withProtection() {
    return with(
        vips,
        listeners,
        members,
        new Options(
            options.providerAnnotated(),
            true,
            options.prefersDualStack(),
            options.group(),
            options.shareWith()));
  }

  public LoadBalancerSpec withFirstFamily() {
    return with(List.of(vip()), listeners, members.with(1, members.subnetId()), options);
  }

  public LoadBalancerSpec withVips(List<Vip> others) {
    return with(others, listeners, members, options);
  }

  public LoadBalancerSpec withListeners(List<ListenerSpec> others) {
    return with(vips, others, members, options);
  }

  private LoadBalancerSpec with(
      List<Vip> newVips, List<ListenerSpec> newListeners, Members newMembers, Options newOptions) {
    return new LoadBalancerSpec(
        names,
        target,
        provider,
        flavorId,
        zone,
        hostname,
        newVips,
        newListeners,
        newMembers,
        tags,
        newOptions);
  }

  /** Each tag that annotations ask for, as {@code applied-tags} lists it. */
  public List<String> appliedTags() {
    return Stream.of(
            tags.stream().map(tag -> Tags.ON_LOAD_BALANCER + tag),
            listeners.stream()
                .flatMap(one -> one.tags().stream())
                .map(tag -> Tags.ON_LISTENER + tag),
            listeners.stream()
                .flatMap(one -> one.pool().tags().stream())
                .map(tag -> Tags.ON_POOL + tag))
        .flatMap(some -> some)
        .distinct()
        .toList();
  }
}
