package occm.core.node;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import occm.core.events.Events;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import occm.core.time.Timekeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Initialises Nodes and keeps their addresses current. One lookup serves all the Nodes that wait
 * for it, and each is then written on its own.
 */
public final class NodeController {
  /**
   * How the controller runs.
   *
   * @param writers how many Nodes are written at once; it can only raise the default
   * @param followLabels whether labels are refreshed with the addresses
   */
  public record Settings(int writers, Duration addressPeriod, boolean followLabels) {}

  private static final Logger LOG = LoggerFactory.getLogger(NodeController.class);
  private static final int DEFAULT_WRITERS = 4;
  private static final String WAITING_NODES = "waiting";
  private static final Duration GATHER = Duration.ofMillis(300);
  private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(100), Duration.ofMinutes(1));

  private final Settings settings;
  private final ClusterView cluster;
  private final Instances instances;
  private final NodeWriter writer;
  private final Events events;
  private final NodeWarnings warnings;
  private final NodeMetrics metrics;
  private final InitialisationTracker progress;

  public NodeController(
      Settings settings,
      ClusterView cluster,
      Instances instances,
      NodeWriter writer,
      Events events,
      MeterRegistry meters,
      Timekeeper time) {
    this.settings = settings;
    this.cluster = cluster;
    this.instances = instances;
    this.writer = writer;
    this.events = events;
    this.warnings = new NodeWarnings(events, time);
    this.metrics = new NodeMetrics(meters, time);
    this.progress = new InitialisationTracker(time);
  }

  public void start(Scheduler scheduler) {
    new Queues(scheduler).listen();
    var refresh = new NodeRefresh(settings.followLabels(), cluster, instances, writer, warnings);
    scheduler.every("node-addresses", settings.addressPeriod(), refresh::pass);
  }

  /** The queue of server lookups and the queue of Node writes. Each adds work to the other. */
  private final class Queues {
    private final WorkQueue<String> lookups;
    private final WorkQueue<String> writes;

    Queues(Scheduler scheduler) {
      lookups = scheduler.queue("node-lookup", 1, BACKOFF, _ -> lookUp());
      writes =
          scheduler.queue(
              "node", Math.max(settings.writers(), DEFAULT_WRITERS), BACKOFF, this::write);
    }

    void listen() {
      cluster.onNodeChange(
          change ->
              change
                  .after()
                  .filter(instances::manages)
                  .ifPresent(node -> changed(change.before(), node)));
    }

    private void changed(Optional<Node> before, Node node) {
      if (!isUninitialised(node)) {
        if (!NodePlanner.mirrorLabels(node).isEmpty()) {
          writes.add(node.name());
        }
      } else if (before
          .filter(old -> isUninitialised(old) && InitialisationTracker.haveSameLookup(old, node))
          .isEmpty()) {
        lookups.addAfter(WAITING_NODES, GATHER);
      }
    }

    private Next lookUp() {
      var due =
          progress.due(
              cluster.nodes().stream()
                  .filter(NodeController::isUninitialised)
                  .filter(instances::manages)
                  .toList());
      instances
          .describe(due)
          .forEach(
              (node, lookup) -> {
                switch (lookup) {
                  case Lookup.Found<Instance>(var instance) -> {
                    progress.found(node, instance);
                    writes.add(node.name());
                  }
                  case Lookup.Gone<Instance> _ -> fail(node, NodeWarnings.cannotInitialise(node));
                  case Lookup.Unmatched<Instance>(var problem) -> fail(node, problem);
                  case Lookup.Unknown<Instance>(var problem) -> fail(node, problem);
                }
              });
      progress.nextLookup().ifPresent(this::lookUpAfter);
      return new Next.Done();
    }

    private Next write(String name) {
      var node = cluster.node(name).filter(instances::manages).orElse(null);
      if (node == null) {
        return new Next.Done();
      }
      boolean done =
          isUninitialised(node)
              ? progress.instance(node).map(instance -> initialise(node, instance)).orElse(true)
              : apply(node, NodePlanner.mirrorLabels(node));
      return done ? new Next.Done() : new Next.Retry();
    }

    /**
     * False if the cached Node was out of date, so that the write should be retried with the same
     * Instance.
     */
    private boolean initialise(Node node, Instance instance) {
      try {
        if (!apply(node, NodePlanner.initialise(node, instance))) {
          return false;
        }
        lookUpAfter(progress.written(node));
        metrics.initialised(node);
        events.normal(node.ref(), "Synced", "Node synced successfully");
      } catch (ProblemException failure) {
        fail(node, failure.problem());
      }
      return true;
    }

    private void fail(Node node, Problem problem) {
      warnings.raise(node, problem);
      lookUpAfter(progress.failed(node));
    }

    // The extra wait lets Nodes whose retries fall close together share a lookup.
    private void lookUpAfter(Duration delay) {
      lookups.addAfter(WAITING_NODES, (delay.isNegative() ? Duration.ZERO : delay).plus(GATHER));
    }
  }

  private boolean apply(Node node, List<NodeStep> steps) {
    for (var step : steps) {
      if (!writer.apply(node, step)) {
        return false;
      }
      LOG.debug("Node {}: {}", node.name(), step.describe());
    }
    return true;
  }

  static boolean isUninitialised(Node node) {
    return node.hasTaint(Node.UNINITIALIZED_TAINT);
  }
}
