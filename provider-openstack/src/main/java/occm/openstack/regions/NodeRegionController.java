package occm.openstack.regions;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import occm.core.events.Events;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.node.Lookup;
import occm.core.node.NodeWarnings;
import occm.core.node.NodeWriter;
import occm.core.problem.ProblemException;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import occm.core.time.Timekeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Labels each Node that names no configured region with the one that has its server. That region's
 * controllers then take it up. Each region is asked on a queue of its own, so none waits for
 * another.
 */
public final class NodeRegionController {
  /** The fields of a Node that an answer depends on. */
  private record Question(String uid, String providerId, String systemUuid) {
    Question(Node node) {
      this(node.uid(), node.providerId(), node.systemUuid());
    }
  }

  private static final Logger LOG = LoggerFactory.getLogger(NodeRegionController.class);
  private static final Duration GATHER = Duration.ofMillis(300);
  private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));

  private final NodeRegionPlanner planner;
  private final ClusterView unplaced;
  private final NodeWriter writer;
  private final NodeWarnings warnings;
  private final Map<Question, Map<String, Lookup<String>>> answers = new HashMap<>();

  public NodeRegionController(
      NodeRegions regions, ClusterView cluster, NodeWriter writer, Events events, Timekeeper time) {
    this.planner = new NodeRegionPlanner(regions);
    this.unplaced = new FilteredCluster(cluster, node -> regions.of(node).isEmpty(), _ -> false);
    this.writer = writer;
    this.warnings = new NodeWarnings(events, time);
  }

  /** Call it once for each region. */
  public void start(Scheduler scheduler, ServerSearch search) {
    WorkQueue<String> queue = scheduler.queue("node-region", 1, BACKOFF, _ -> ask(search));
    unplaced.onNodeChange(
        change -> {
          if (change.after().isPresent()
              && !change.after().map(Question::new).equals(change.before().map(Question::new))) {
            queue.addAfter("waiting", GATHER);
          }
        });
  }

  private Next ask(ServerSearch search) {
    return decide(search.region(), search.serverIds(unplaced.nodes()))
        ? new Next.Done()
        : new Next.Retry();
  }

  /** True if no Node is left without a region. */
  private synchronized boolean decide(String region, Map<Node, Lookup<String>> found) {
    found.forEach(
        (node, answer) ->
            answers.computeIfAbsent(new Question(node), _ -> new HashMap<>()).put(region, answer));
    var nodes = unplaced.nodes();
    answers.keySet().retainAll(nodes.stream().map(Question::new).collect(toSet()));
    for (var node : nodes) {
      switch (planner.plan(node, answers.getOrDefault(new Question(node), Map.of()))) {
        case NodeRegionPlanner.Decision.Place place -> label(node, place);
        case NodeRegionPlanner.Decision.Refuse(var why) -> warnings.raise(node, why);
        case NodeRegionPlanner.Decision.Wait _ -> {}
      }
    }
    return nodes.isEmpty();
  }

  private void label(Node node, NodeRegionPlanner.Decision.Place place) {
    try {
      if (writer.apply(node, place.step())) {
        LOG.info("Node {}: its server is in region {}", node.name(), place.region());
      }
    } catch (ProblemException failure) {
      warnings.raise(node, failure.problem());
    }
  }
}
