package occm.octavia.ownership;

import java.util.List;
import java.util.Optional;
import occm.octavia.model.observed.Answers;
import occm.octavia.model.observed.Observed;
import occm.octavia.model.observed.ObservedLoadBalancer;
import occm.octavia.model.spec.Cluster;
import occm.octavia.model.spec.Group;
import occm.octavia.model.spec.Request;
import occm.octavia.model.stored.Names;
import occm.octavia.model.stored.Tags;
import occm.openstack.octavia.LoadBalancer;

/** Decides whether the namespace that owns a load balancer has invited the owner's namespace. */
record Invitations(Request request, Observed observed, Answers answers) {
  /** Another namespace's group needs the invitation even without isolation. */
  Optional<Uninvited> to(ObservedLoadBalancer found) {
    var root = found.root();
    var own = request.owner().namespace();
    var group = request.options().group();
    var ownGroup = request.ownGroup();
    if ((!request.settings().namespaceIsolation() && group.equals(ownGroup))
        || Tags.invite(root.tags(), own)
        || ownGroup.filter(one -> isThisClustersGroup(one, root)).isPresent()) {
      return Optional.empty();
    }
    var hosts = hostsOf(root);
    var namespace =
        hosts.stream()
            .map(host -> host.owner().namespace())
            .findFirst()
            .or(() -> Names.namespaceInName(root.name()))
            .filter(_ -> isThisClusters(found, hosts));
    if (namespace.isEmpty()) {
      return Optional.of(Uninvited.NO_NAMESPACES);
    }
    // Once the host has gone, the load balancer's other users in that namespace can invite.
    var inviters =
        hosts.isEmpty()
            ? request.peers().filter(peer -> peer.loadBalancerId().equals(root.id()))
            : hosts.stream();
    boolean invited =
        namespace.get().equals(own)
            || inviters.anyMatch(
                peer ->
                    peer.owner().namespace().equals(namespace.get())
                        && peer.sharing().shareWith().includes(own));
    return Optional.of(Uninvited.ANOTHER_NAMESPACES).filter(_ -> !invited);
  }

  private boolean isThisClustersGroup(Group group, LoadBalancer root) {
    return root.tags().contains(group.tag()) && root.tags().contains(request.names().clusterTag());
  }

  private List<Cluster.Peer> hostsOf(LoadBalancer root) {
    var byUid = request.peers().filter(peer -> hasUidOf(peer, root)).toList();
    return byUid.isEmpty()
        ? request
            .peers()
            .filter(peer -> root.name().equals(request.names().of(peer.owner()).loadBalancer()))
            .toList()
        : byUid;
  }

  private boolean hasUidOf(Cluster.Peer peer, LoadBalancer root) {
    var names = request.names().of(peer.owner());
    return names.isTaggedOn(root.tags()) || root.name().equals(names.inTreeLoadBalancer());
  }

  /** Another cluster may have the same name, and the same namespaces. */
  private boolean isThisClusters(ObservedLoadBalancer found, List<Cluster.Peer> hosts) {
    var root = found.root();
    if (Tags.hasOwnership(root.tags())) {
      return root.tags().contains(request.names().clusterTag());
    }
    var address = observed.addressOf(root);
    if (hosts.stream().anyMatch(host -> hasUidOf(host, root) || host.status().holds(address))) {
      return true;
    }
    // A guest's members say nothing of the cluster that the host is in.
    var ofHost =
        found.listeners().stream()
            .filter(listener -> Ownership.bearsName(listener, List.of(root.name())))
            .toList();
    return NodeMembers.of(root, request, answers)
        .isAny(ofHost.isEmpty() ? found.members() : found.membersOf(ofHost));
  }
}
