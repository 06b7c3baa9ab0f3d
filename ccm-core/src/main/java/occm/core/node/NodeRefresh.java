package occm.core.node;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings the addresses of all initialised Nodes up to date, and their labels if that is on. */
record NodeRefresh(
    boolean followLabels,
    ClusterView cluster,
    Instances instances,
    NodeWriter writer,
    NodeWarnings warnings) {
  private static final Logger LOG = LoggerFactory.getLogger(NodeRefresh.class);

  void pass() {
    var nodes =
        cluster.nodes().stream()
            .filter(instances::manages)
            .filter(node -> !NodeController.isUninitialised(node))
            .toList();
    if (followLabels) {
      forEachFound(
          instances.describe(nodes),
          (node, instance) -> {
            write(node, () -> NodePlanner.refreshAddresses(node, instance.addresses()));
            write(node, () -> NodePlanner.followLabels(node, instance));
          });
    } else {
      forEachFound(
          instances.addresses(nodes),
          (node, addresses) -> write(node, () -> NodePlanner.refreshAddresses(node, addresses)));
    }
  }

  private <T> void forEachFound(Map<Node, Lookup<T>> lookups, BiConsumer<Node, T> refresh) {
    var unknown = new ArrayList<Problem>();
    lookups.forEach(
        (node, lookup) -> {
          switch (lookup) {
            case Lookup.Found<T>(var value) -> refresh.accept(node, value);
            case Lookup.Gone<T> _ -> LOG.debug("Node {}: its server has gone", node.name());
            case Lookup.Unmatched<T>(var problem) -> warnings.raise(node, problem);
            case Lookup.Unknown<T>(var problem) -> unknown.add(problem);
          }
        });
    if (!unknown.isEmpty()) {
      LOG.warn(
          "{} Nodes keep their addresses until the next pass. {}",
          unknown.size(),
          unknown.getFirst().message());
    }
  }

  private void write(Node node, Supplier<List<NodeStep>> planner) {
    try {
      for (var step : planner.get()) {
        if (writer.apply(node, step)) {
          LOG.info("Node {}: {}", node.name(), step.describe());
        }
      }
    } catch (ProblemException failure) {
      warnings.raise(node, failure.problem());
    }
  }
}
