package occm.octavia.inspect;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.core.model.Service;
import occm.octavia.cloud.read.CloudReads;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.spec.Endpoint;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Evidence;
import occm.octavia.ownership.NodeMembers;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;

/**
 * What is known of the cluster whose orphans are sought.
 *
 * @param members empty where they may not be read, or there are no Nodes to compare them with
 * @param provedByService by ID, why a resource is that of a Service which is being torn down
 * @param keptIds the floating IPs and load balancers that such a Service asks to keep
 */
record ClusterEvidence(
    String clusterName,
    String clusterId,
    ReferencedResources referenced,
    Optional<MemberEvidence> members,
    Map<String, String> provedByService,
    Set<String> keptIds) {

  /** Checks whether a load balancer's members are the cluster's Nodes. */
  record MemberEvidence(CloudReads reads, List<Endpoint> nodes, PortView ports) {
    boolean proves(LoadBalancer root) {
      return new NodeMembers(root, nodes, ports).areAll(reads.withChildren(root).members());
    }

    boolean proves(LoadBalancer root, Listener listener) {
      return new NodeMembers(root, nodes, ports)
          .areAll(reads.withChildren(root).membersOf(List.of(listener)));
    }
  }

  static ClusterEvidence byTagsAlone(String clusterName, String clusterId, List<Service> services) {
    return new ClusterEvidence(
        clusterName,
        clusterId,
        new ReferencedResources(clusterName, clusterId, services),
        Optional.empty(),
        Map.of(),
        Set.of());
  }

  /** Why a tag, or a Service that is being torn down, shows that the resource is this cluster's. */
  Optional<String> proofOf(String id, List<String> tags) {
    return tags.contains(Tags.CLUSTER_PREFIX + clusterId)
        ? Optional.of(Evidence.CLUSTER_TAG.clause())
        : Optional.ofNullable(provedByService.get(id));
  }

  boolean isAnothers(List<String> tags) {
    return Tags.namesAnotherCluster(tags, clusterId);
  }

  /** Every description that a controller writes ends in its cluster's name. */
  boolean isNamedIn(String description) {
    return description.endsWith(" cluster " + clusterName);
  }

  /** Neither a namespace nor a Service's name can hold an underscore, but a cluster's can. */
  boolean isOurName(String loadBalancer) {
    var prefix = Tags.USER_PREFIX + clusterName + "_";
    return loadBalancer.startsWith(prefix)
        && loadBalancer.substring(prefix.length()).matches("[^_]+_[^_]+");
  }
}
