package occm.octavia.orphans;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.core.model.Node;
import occm.core.model.Service;
import occm.octavia.naming.Tags;
import occm.octavia.observed.CloudReads;
import occm.octavia.observed.PortView;
import occm.octavia.ownership.Evidence;
import occm.octavia.ownership.Ownership;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;

/**
 * What is known of the cluster whose orphans are sought.
 *
 * @param members empty where they may not be read, or there are no Nodes to compare them with
 * @param vouchedFor by ID, why a resource is that of a Service which is being torn down
 * @param keptIds the floating IPs that such a Service asks to keep
 */
record ClusterEvidence(
    String clusterName,
    String clusterId,
    ReferencedResources wants,
    Optional<MemberEvidence> members,
    Map<String, String> vouchedFor,
    Set<String> keptIds) {
  static final String TAGGED = Evidence.CLUSTER_TAG.clause();

  /** The means to hold a load balancer's members against the Nodes. */
  record MemberEvidence(CloudReads reads, List<Node> nodes, PortView ports) {
    boolean proves(LoadBalancer root) {
      var all =
          reads.withChildren(root).pools().stream()
              .flatMap(pool -> pool.members().stream())
              .toList();
      return Ownership.areNodes(all, root, nodes, ports);
    }

    boolean proves(LoadBalancer root, Listener listener) {
      return Ownership.areNodes(
          reads.withChildren(root).membersOf(List.of(listener)), root, nodes, ports);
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

  boolean isOurs(List<String> tags) {
    return tags.contains(Tags.CLUSTER_PREFIX + clusterId);
  }

  boolean isAnothers(List<String> tags) {
    return tags.stream()
        .anyMatch(tag -> tag.startsWith(Tags.CLUSTER_PREFIX) && !isOurs(List.of(tag)));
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
