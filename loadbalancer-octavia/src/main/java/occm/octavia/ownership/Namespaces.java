package occm.octavia.ownership;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import occm.octavia.model.Cluster;
import occm.octavia.model.Names;
import occm.octavia.model.Owner;
import occm.octavia.model.Request;
import occm.octavia.model.Tags;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.LoadBalancer;

/**
 * Decides which namespace a load balancer or floating IP belongs to, and whether it has invited the
 * owner's.
 */
public record Namespaces(Request request) {
  /**
   * What keeps the owner out.
   *
   * @param namespace empty if the resource is no namespace's, as when it was made by hand
   * @param inviter a Service whose {@code share-with} could let the owner in
   */
  public record Refusal(Optional<String> namespace, Optional<Owner> inviter) {}

  /** Once its Service has gone, the others of that namespace which use it can invite. */
  public Optional<Refusal> refusalOf(LoadBalancer root) {
    var names = request.names();
    if (names.isTaggedOn(root.tags()) || isOpenedByOperator(root.tags())) {
      return Optional.empty();
    }
    var hosts =
        peers(
            peer ->
                root.tags().contains(Tags.of(peer.owner()))
                    || root.name().equals(names.of(peer.owner()).inTreeLoadBalancer()));
    boolean ofAnotherCluster =
        Tags.namesAnotherCluster(root.tags(), names.clusterId())
            && !request.spec().target().adopt().equals(root.id());
    var namespace =
        namespaceOf(hosts)
            .or(() -> Names.namespaceInName(root.name()).filter(_ -> !ofAnotherCluster));
    var named =
        hosts.isEmpty()
            ? peers(peer -> root.name().equals(names.of(peer.owner()).loadBalancer()))
            : hosts;
    return refusal(
        namespace,
        named.isEmpty() ? peers(peer -> peer.loadBalancerId().equals(root.id())) : named);
  }

  /** One that a user allocated is anyone's, unless a Service publishes it. */
  public Optional<Refusal> refusalOf(FloatingIp ip) {
    var address = ip.floatingIpAddress();
    if (request.names().isTaggedOn(ip.tags())
        || isOpenedByOperator(ip.tags())
        || request.saved().published().stream().anyMatch(shown -> shown.ip().equals(address))) {
      return Optional.empty();
    }
    var tagged = peers(peer -> ip.tags().contains(Tags.of(peer.owner())));
    var users = peers(peer -> peer.publishes(address));
    var namespace =
        namespaceOf(tagged)
            .or(() -> Names.namespaceInDescription(ip.description()))
            .or(() -> namespaceOf(users));
    return namespace.isEmpty()
        ? Optional.empty()
        : refusal(namespace, tagged.isEmpty() ? users : tagged);
  }

  /** Whether the owner, as it leaves, may pass its floating IP on to this Service. */
  public boolean mayHandOverTo(Owner other) {
    return !request.cluster().settings().namespaceIsolation()
        || other.namespace().equals(request.owner().namespace())
        || request.spec().options().shareWith().includes(other.namespace());
  }

  private Optional<Refusal> refusal(Optional<String> namespace, List<Cluster.Peer> candidates) {
    var own = request.owner().namespace();
    var inviters =
        candidates.stream()
            .filter(peer -> namespace.equals(Optional.of(peer.owner().namespace())))
            .toList();
    return namespace.equals(Optional.of(own))
            || inviters.stream().anyMatch(peer -> peer.shareWith().includes(own))
        ? Optional.empty()
        : Optional.of(
            new Refusal(namespace, inviters.stream().map(Cluster.Peer::owner).findFirst()));
  }

  private boolean isOpenedByOperator(List<String> tags) {
    return tags.contains(Tags.invitationOf(request.owner().namespace()));
  }

  private List<Cluster.Peer> peers(Predicate<Cluster.Peer> filter) {
    return request.peers().filter(filter).toList();
  }

  private static Optional<String> namespaceOf(List<Cluster.Peer> peers) {
    return peers.stream().map(peer -> peer.owner().namespace()).findFirst();
  }
}
