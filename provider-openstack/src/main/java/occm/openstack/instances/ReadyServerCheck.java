package occm.openstack.instances;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.safety.ProjectCheck;
import occm.openstack.api.OpenStack;
import occm.openstack.api.OpenStackException;
import occm.openstack.compute.Servers;

/**
 * A Ready Node's server exists, so credentials that can see none of them are for the wrong project
 * or region. Asks Nova each time: one read, when all is well.
 */
public final class ReadyServerCheck implements ProjectCheck {
  private static final int DIRECT_READS = 3;

  private final ClusterView cluster;
  private final OpenStack cloud;
  private final Servers servers;

  public ReadyServerCheck(ClusterView cluster, OpenStack cloud) {
    this.cluster = cluster;
    this.cloud = cloud;
    this.servers = new Servers(cloud);
  }

  @Override
  public void requireOwnProject() {
    var ready =
        cluster.nodes().stream()
            .filter(
                node ->
                    node.ready()
                        && ProviderId.parse(node.providerId()) instanceof ProviderId.OfServer)
            .toList();
    var ids =
        ready.stream().flatMap(node -> ProviderId.serverId(node, cloud.region()).stream()).toList();
    if (!ready.isEmpty() && !anyVisible(ids)) {
      throw refusal(ready);
    }
  }

  private ProblemException refusal(List<Node> ready) {
    var cause =
        "Project %s in region \"%s\" has the server of none of the Ready Nodes, such as %s, so nothing is created or deleted."
            .formatted(cloud.projectId(), cloud.region(), ready.getFirst().name());
    var batch = new ServerBatch(servers, Optional.empty());
    return ready.stream()
        .filter(node -> ProviderId.serverId(node, cloud.region()).isPresent())
        .limit(DIRECT_READS)
        .flatMap(node -> StaleProviderId.find(node, batch).stream())
        .findFirst()
        .map(StaleProviderId::problem)
        .map(
            stale ->
                new ProblemException(
                    Reason.WRONG_PROJECT, cause + " " + stale.cause(), stale.fix()))
        .orElseGet(
            () ->
                new ProblemException(
                    Reason.WRONG_PROJECT,
                    cause,
                    "Give cloud.conf the project and region in which the cluster runs."));
  }

  private boolean anyVisible(List<String> ids) {
    Optional<ProblemException> doubt = Optional.empty();
    for (var id : ids.subList(0, Math.min(ids.size(), DIRECT_READS))) {
      try {
        if (servers.find(id).isPresent()) {
          return true;
        }
      } catch (OpenStackException failure) {
        // Nova answers 500 for a server whose cell is down, and another may be in a healthy one.
        if (failure.status() != 500) {
          throw failure;
        }
        doubt = Optional.of(failure);
      }
    }
    var wanted = Set.copyOf(ids);
    if (ids.size() > DIRECT_READS
        && !servers.ofProject(server -> wanted.contains(server.id())).isEmpty()) {
      return true;
    }
    if (doubt.isPresent()) {
      throw doubt.get();
    }
    return false;
  }
}
