package occm.octavia.model;

import java.util.List;
import java.util.Optional;

/**
 * What is known of the whole cluster. Its servers and owners are evidence of whose a resource is.
 *
 * @param servers every Node, eligible or not
 * @param policies those that hold for the namespace of the owner that is planned
 */
public record Cluster(
    ClusterSettings settings, List<Endpoint> servers, List<Peer> owners, List<Policy> policies) {
  /**
   * An owner, as the others see it.
   *
   * @param loadBalancerId the text of its load-balancer-id annotation
   * @param requestedAddress its {@code floating-ip} or {@code spec.loadBalancerIP}, if it wants a
   *     load balancer
   * @param leaving whether it waits for its load balancer to be removed
   * @param bound whether {@code adopt} or {@code bound-to} ties it to a load balancer
   * @param failure the reason of its condition, if it is neither Ready nor being provisioned
   * @param group empty also if it wants no load balancer
   * @param region what {@code bound-region} holds for it
   */
  public record Peer(
      Owner owner,
      String loadBalancerId,
      String requestedAddress,
      boolean leaving,
      boolean bound,
      Optional<String> failure,
      Optional<Group> group,
      String region,
      boolean internal,
      Invitation shareWith,
      List<PublishedAddress> published) {
    public boolean publishes(String address) {
      return published.stream().anyMatch(shown -> shown.ip().equals(address));
    }
  }
}
