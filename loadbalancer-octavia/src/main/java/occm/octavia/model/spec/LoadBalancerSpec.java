package occm.octavia.model.spec;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
 * @param vips one, or one of each family
 */
public record LoadBalancerSpec(
    Names names,
    Offer offer,
    List<Vip> vips,
    List<ListenerSpec> listeners,
    Members members,
    Options options) {

  /**
   * What Octavia is asked to build.
   *
   * @param provider empty for the cloud's default
   * @param annotated false if the provider comes from cloud.conf
   */
  public record Offer(String provider, boolean annotated, String flavorId, String zone) {}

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
   * @param unfit by name, the Nodes that are to get no new connections while others can
   * @param gatedPods the UIDs of the Service's pods that list the readiness gate, and whose
   *     containers are ready
   * @param families the Service's first family, which may differ from the VIP's, and with
   *     dual-stack its second
   * @param selector the text of node-selector, for messages
   * @param local present if a Node drops traffic unless it runs one of the Service's pods: the port
   *     where kube-proxy answers whether it does
   * @param noneEligible why, if no Node may take traffic
   */
  public record Members(
      Source source,
      List<Endpoint> endpoints,
      Map<String, MemberState> unfit,
      Set<String> gatedPods,
      List<IpFamily> families,
      String subnetId,
      String selector,
      Optional<Integer> local,
      Optional<Problem> noneEligible) {
    public enum Source {
      NODES,
      PODS,
      /** The annotation {@code members} is invalid. The other fields are filled as for Nodes. */
      UNKNOWN
    }

    Members with(int familyCount, String subnet) {
      var some = families.subList(0, familyCount);
      return new Members(
          source, endpoints, unfit, gatedPods, some, subnet, selector, local, noneEligible);
    }

    public boolean localTraffic() {
      return local.isPresent();
    }

    /** 0 if there is none. */
    public int healthCheckPort() {
      return local.orElse(0);
    }

    public boolean arePods() {
      return source == Source.PODS;
    }

    public IpFamily family() {
      return families.getFirst();
    }
  }

  /**
   * @param hostname published instead of the address
   * @param ipMode empty to choose by what the load balancer does
   * @param tags the tags that annotations ask for
   */
  public record Options(
      Target target,
      String hostname,
      String ipMode,
      List<String> tags,
      boolean deletionProtection,
      boolean prefersDualStack,
      Optional<Group> group,
      Invitation shareWith) {
    Options with(Target other, boolean protection) {
      return new Options(
          other, hostname, ipMode, tags, protection, prefersDualStack, group, shareWith);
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
          && List.of(provider, subnetId).equals(List.of(root.provider(), root.vipSubnetId()))
          && List.of(flavorId, zone).equals(List.of(root.flavorId(), root.availabilityZone()));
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
        && List.of("", there.provider()).contains(provider())
        && List.of("", there.subnetId()).contains(vip().subnetId())
        && List.of("", there.portId()).contains(vip().portId())
        && List.of("", there.flavorId()).contains(offer.flavorId())
        && List.of("", there.zone()).contains(offer.zone());
  }

  public LoadBalancerSpec at(Location there, boolean onItsPort) {
    int count = there.dualStack() ? vips.size() : 1;
    var moved =
        vips.stream()
            .limit(count)
            .map(old -> old.at(onItsPort ? there.portId() : "", there.subnetId()));
    // Another provider counts as annotated, so that its default algorithm applies.
    boolean annotated =
        offer.annotated() || !Capabilities.isSameProvider(provider(), there.provider());
    var former = new Offer(there.provider(), annotated, there.flavorId(), there.zone());
    var behind = members.with(count, there.memberSubnetId());
    return new LoadBalancerSpec(names, former, moved.toList(), listeners, behind, options);
  }

  public Target target() {
    return options.target();
  }

  public String provider() {
    return offer.provider();
  }

  public LoadBalancerSpec withProtection() {
    return new LoadBalancerSpec(
        names, offer, vips, listeners, members, options.with(target(), true));
  }

  public LoadBalancerSpec withoutRecreate() {
    var kept = new Target(target().loadBalancerId(), target().adopt(), "");
    return new LoadBalancerSpec(
        names, offer, vips, listeners, members, options.with(kept, options.deletionProtection()));
  }

  public LoadBalancerSpec withFirstFamily() {
    var single = members.with(1, members.subnetId());
    return new LoadBalancerSpec(names, offer, List.of(vip()), listeners, single, options);
  }

  public LoadBalancerSpec withVips(List<Vip> others) {
    return new LoadBalancerSpec(names, offer, others, listeners, members, options);
  }

  public LoadBalancerSpec withListeners(List<ListenerSpec> others) {
    return new LoadBalancerSpec(names, offer, vips, others, members, options);
  }

  /** Each tag that annotations ask for, as {@code applied-tags} lists it. */
  public List<String> appliedTags() {
    var all = new LinkedHashSet<String>();
    options.tags().forEach(tag -> all.add(Tags.ON_LOAD_BALANCER + tag));
    for (var one : listeners) {
      one.tuning().tags().forEach(tag -> all.add(Tags.ON_LISTENER + tag));
      one.pool().tags().forEach(tag -> all.add(Tags.ON_POOL + tag));
    }
    return List.copyOf(all);
  }
}
