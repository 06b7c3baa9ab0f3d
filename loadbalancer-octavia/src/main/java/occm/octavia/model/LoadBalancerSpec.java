package occm.octavia.model;

import java.util.List;
import java.util.Optional;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.openstack.octavia.LoadBalancer;

/**
 * The load balancer that an owner asks for. It never depends on the cloud. Unset text is empty.
 *
 * @param provider for a new load balancer; empty for the cloud's default
 * @param hostname published instead of the address
 */
public record LoadBalancerSpec(
    Names names,
    Target target,
    String region,
    String provider,
    String flavorId,
    String zone,
    String hostname,
    List<Vip> vips,
    SourceRanges sourceRanges,
    List<ListenerSpec> listeners,
    Members members,
    UserTags tags) {

  /** Stands for the region that {@code [Global]} names. */
  public static final String GLOBAL_REGION = "";

  /** The annotations {@code load-balancer-id}, {@code adopt} and {@code recreate}. */
  public record Target(String loadBalancerId, String adopt, String recreate) {
    public boolean pointsAt(String id) {
      return loadBalancerId.equals(id) || adopt.equals(id);
    }
  }

  /**
   * What stands behind all the pools.
   *
   * @param endpoints the selected Nodes, or every Node if none is eligible
   * @param family the Service's, which the VIP's need not be
   * @param selector the text of node-selector, for messages
   * @param localTraffic whether a Node drops traffic unless it runs one of the Service's pods
   * @param healthCheckPort where kube-proxy answers whether it does; 0 if there is none
   * @param noneEligible why, if no Node may take traffic
   */
  public record Members(
      List<Endpoint> endpoints,
      IpFamily family,
      String subnetId,
      String selector,
      boolean localTraffic,
      int healthCheckPort,
      Optional<Problem> noneEligible) {}

  /** The tags that annotations ask for. */
  public record UserTags(List<String> loadBalancer, List<String> listeners, List<String> pools) {}

  /** What only a rebuild can change about an existing load balancer. */
  public record Location(
      String provider,
      String subnetId,
      String portId,
      String flavorId,
      String zone,
      String memberSubnetId) {
    public boolean isOf(LoadBalancer root) {
      return List.of(provider, subnetId, flavorId, zone)
          .equals(
              List.of(
                  root.provider(), root.vipSubnetId(), root.flavorId(), root.availabilityZone()));
    }
  }

  /** The one that Octavia calls {@code vip_address}. */
  public Vip vip() {
    return vips.getFirst();
  }

  /** Whether this spec asks for nothing that a load balancer there would lack. */
  public boolean mayBeAt(Location there) {
    return vip().networkId().isEmpty()
        && vip().requested().filter(_ -> !vip().wantsFloatingIp()).isEmpty()
        && List.of("", there.provider()).contains(provider)
        && List.of("", there.subnetId()).contains(vip().subnetId())
        && List.of("", there.portId()).contains(vip().portId())
        && List.of("", there.flavorId()).contains(flavorId)
        && List.of("", there.zone()).contains(zone);
  }

  public LoadBalancerSpec at(Location there, boolean onItsPort) {
    var old = vip();
    var moved =
        new Vip(
            old.family(),
            old.internal(),
            old.internalRespelt(),
            onItsPort ? there.portId() : "",
            there.subnetId(),
            "",
            old.requested().filter(_ -> old.wantsFloatingIp()),
            old.floating());
    var behind =
        new Members(
            members.endpoints(),
            members.family(),
            there.memberSubnetId(),
            members.selector(),
            members.localTraffic(),
            members.healthCheckPort(),
            members.noneEligible());
    return new LoadBalancerSpec(
        names,
        target,
        region,
        there.provider(),
        there.flavorId(),
        there.zone(),
        hostname,
        List.of(moved),
        sourceRanges,
        listeners,
        behind,
        tags);
  }

  public LoadBalancerSpec with(Vip other) {
    return new LoadBalancerSpec(
        names,
        target,
        region,
        provider,
        flavorId,
        zone,
        hostname,
        List.of(other),
        sourceRanges,
        listeners,
        members,
        tags);
  }

  public LoadBalancerSpec withListeners(List<ListenerSpec> others) {
    return new LoadBalancerSpec(
        names,
        target,
        region,
        provider,
        flavorId,
        zone,
        hostname,
        vips,
        sourceRanges,
        others,
        members,
        tags);
  }
}
