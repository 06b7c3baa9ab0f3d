package occm.openstack.regions;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.function.BooleanSupplier;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.safety.ProjectCheck;
import occm.openstack.api.OpenStack;
import occm.openstack.compute.Servers;
import occm.openstack.instances.ProviderId;
import occm.openstack.instances.ReadyServerCheck;

/**
 * The project check of one region among several. An outage can leave a whole region without a Ready
 * Node while the controller runs on elsewhere, so then other evidence is needed.
 *
 * @param cluster the region's Nodes
 * @param foundServer whether this process has ever found the server of one of them
 */
record RegionProjectCheck(ClusterView cluster, OpenStack cloud, BooleanSupplier foundServer)
    implements ProjectCheck {
  @Override
  public void requireOwnProject() {
    var nodes =
        cluster.nodes().stream()
            .filter(node -> ProviderId.serverId(node, cloud.region()).isPresent())
            .toList();
    if (nodes.stream().anyMatch(Node::ready)) {
      new ReadyServerCheck(cluster, cloud).requireOwnProject();
    } else if (!nodes.isEmpty()) {
      requireAnyServer(nodes);
    }
  }

  private void requireAnyServer(List<Node> nodes) {
    var ids =
        nodes.stream()
            .flatMap(node -> ProviderId.serverId(node, cloud.region()).stream())
            .collect(toSet());
    // The list is read in any case, since it fails where Nova answers 404 to everything.
    var visible = new Servers(cloud).ofProject(server -> ids.contains(server.id()));
    if (visible.isEmpty() && !foundServer.getAsBoolean()) {
      throw new ProblemException(
          Reason.WRONG_PROJECT,
          "Project %s in region \"%s\" has the server of none of that region's Nodes, such as %s, so nothing is created or deleted there."
              .formatted(cloud.projectId(), cloud.region(), nodes.getFirst().name()),
          "Correct the region's project in cloud.conf. If all those servers have been deleted, delete their Nodes yourself.");
    }
  }
}
