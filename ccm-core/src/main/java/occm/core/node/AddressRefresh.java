package occm.core.node;

import java.util.ArrayList;
import java.util.List;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings the addresses of all initialised Nodes up to date. */
final class AddressRefresh {
  private static final Logger LOG = LoggerFactory.getLogger(AddressRefresh.class);

  private final ClusterView cluster;
  private final Instances instances;
  private final NodeWriter writer;
  private final NodeWarnings warnings;

  AddressRefresh(
      ClusterView cluster, Instances instances, NodeWriter writer, NodeWarnings warnings) {
    this.cluster = cluster;
    this.instances = instances;
    this.writer = writer;
    this.warnings = warnings;
  }

  void pass() {
    var nodes =
        cluster.nodes().stream()
            .filter(instances::manages)
            .filter(node -> !NodeController.isUninitialised(node))
            .toList();
    var unknown = new ArrayList<Problem>();
    instances
        .addresses(nodes)
        .forEach(
            (node, lookup) -> {
              switch (lookup) {
                case Lookup.Found<List<NodeAddress>>(var addresses) -> refresh(node, addresses);
                case Lookup.Gone<List<NodeAddress>> _ ->
                    LOG.debug("Node {}: its server has gone", node.name());
                case Lookup.Unmatched<List<NodeAddress>>(var problem) ->
                    warnings.raise(node, problem);
                case Lookup.Unknown<List<NodeAddress>>(var problem) -> unknown.add(problem);
              }
            });
    if (!unknown.isEmpty()) {
      LOG.warn(
          "{} Nodes keep their addresses until the next pass. {}",
          unknown.size(),
          unknown.getFirst().message());
    }
  }

  private void refresh(Node node, List<NodeAddress> addresses) {
    try {
      for (var step : NodePlanner.refreshAddresses(node, addresses)) {
        if (writer.apply(node, step)) {
          LOG.info("Node {}: {}", node.name(), step.describe());
        }
      }
    } catch (ProblemException failure) {
      warnings.raise(node, failure.problem());
    }
  }
}
