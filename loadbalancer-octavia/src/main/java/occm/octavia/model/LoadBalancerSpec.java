package occm.octavia.model;

import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;

/**
 * The load balancer that an owner asks for. It never depends on the cloud. Unset text is empty.
 *
 * @param provider for a new load balancer; empty for the cloud's default
 * @param hostname published instead of the address
 * @param certificateRefs the certificates that the settings name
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
    List<String> certificateRefs,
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
   * @param selector the text of node-selector, for messages
   * @param localTraffic whether a Node drops traffic unless it runs one of the Service's pods
   * @param healthCheckPort where kube-proxy answers whether it does; 0 if there is none
   * @param noneEligible why, if no Node may take traffic
   */
  public record Members(
      List<Endpoint> endpoints,
      String subnetId,
      String selector,
      boolean localTraffic,
      int healthCheckPort,
      Optional<Problem> noneEligible) {}

  /** The tags that annotations ask for. */
  public record UserTags(List<String> loadBalancer, List<String> listeners, List<String> pools) {}

  /** The one that Octavia calls {@code vip_address}. */
  public Vip vip() {
    return vips.getFirst();
  }
}
