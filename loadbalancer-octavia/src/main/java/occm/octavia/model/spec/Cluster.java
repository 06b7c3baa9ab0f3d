package occm.octavia.model.spec;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import occm.octavia.model.Owner;
import occm.octavia.model.Status;
import occm.octavia.model.stored.SavedRegion;

/**
 * What is known of the whole cluster. Nodes and owners are evidence of who owns a resource.
 *
 * @param servers every Node, eligible or not
 * @param policiesOf the policies that apply to a namespace
 */
public record Cluster(
    ClusterSettings settings,
    List<Endpoint> servers,
    List<Peer> owners,
    Function<String, List<Policy>> policiesOf) {
  /**
   * An owner, as other owners see it.
   *
   * @param loadBalancerId the text of its load-balancer-id annotation
   * @param requestedAddress its {@code floating-ip} or {@code spec.loadBalancerIP}, if it wants a
   *     load balancer
   * @param leaving whether the owner waits for its load balancer to be removed
   * @param bound whether {@code adopt} or {@code bound-to} ties the owner to a load balancer
   * @param failure the reason of its condition, if it is neither Ready nor being provisioned
   * @param group empty also if the owner wants no load balancer
   */
  public record Peer(
      Owner owner,
      String loadBalancerId,
      String requestedAddress,
      boolean leaving,
      boolean bound,
      Optional<String> failure,
      Optional<Group> group,
      Optional<SavedRegion> region,
      Sharing sharing,
      Instant created,
      Status status) {}
}
