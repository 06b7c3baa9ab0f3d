package occm.core.node;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import occm.core.events.Events;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.queue.Scheduler;
import occm.core.safety.Mode;
import occm.core.safety.ProjectCheck;
import occm.core.time.Timekeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Taints the Nodes of stopped servers, and deletes those of deleted servers. */
public final class LifecycleController {
  /** How often Nodes are checked, and whether any may be deleted. */
  public record Settings(Duration period, boolean deleteNodes, Supplier<Mode> mode) {}

  private static final Logger LOG = LoggerFactory.getLogger(LifecycleController.class);
  private static final Duration GAP_WITH_NO_NODE_READY = Duration.ofSeconds(10);

  // An answer from the start of a lookup that took longer is too old to detach volumes on.
  private static final Duration LONGEST_TRUSTED_LOOKUP = Duration.ofSeconds(30);

  private final Settings settings;
  private final ClusterView cluster;
  private final Instances instances;
  private final ProjectCheck project;
  private final NodeWriter writer;
  private final OutOfServiceTainter outOfService;
  private final Events events;
  private final NodeWarnings warnings;
  private final Timekeeper time;
  private final Map<String, NodeLookupHistory> histories = new HashMap<>();
  private long passes;
  private Duration lastDeletion;

  /**
   * Makes the controller.
   *
   * @param project must not be cached, since it confirms "gone" answers that have just arrived
   */
  public LifecycleController(
      Settings settings,
      ClusterView cluster,
      Instances instances,
      ProjectCheck project,
      NodeWriter writer,
      OutOfServiceTainter outOfService,
      Events events,
      Timekeeper time) {
    this.settings = settings;
    this.cluster = cluster;
    this.instances = instances;
    this.project = project;
    this.writer = writer;
    this.outOfService = outOfService;
    this.events = events;
    this.warnings = new NodeWarnings(events, time);
    this.time = time;
    this.lastDeletion = time.elapsed();
  }

  public void start(Scheduler scheduler) {
    // The previous leader may have just deleted a Node, so the gap between deletions starts now.
    lastDeletion = time.elapsed();
    scheduler.every("node-lifecycle", settings.period(), this::pass);
  }

  private void pass() {
    passes++;
    var nodes = cluster.nodes().stream().filter(instances::manages).toList();
    nodes.stream()
        .filter(Node::ready)
        .forEach(node -> NodePlanner.whenReady(node).forEach(step -> write(node, step)));

    var unready = nodes.stream().filter(LifecycleController::needsWatching).toList();
    histories.keySet().retainAll(unready.stream().map(Node::uid).collect(toSet()));
    var due = unready.stream().filter(node -> historyOf(node).isDue(passes)).toList();
    var asked = time.elapsed();
    var answers = trusted(instances.power(due));
    var answered = time.elapsed();
    // The project check needs a Ready Node's server. Without a Ready Node, deletions are
    // rate-limited instead.
    boolean anyReady = Stream.of(nodes, cluster.nodes()).allMatch(this::hasReadyNode);
    answers.forEach(
        (node, answer) -> {
          var history = historyOf(node).after(answer, answered);
          histories.put(node.uid(), history);
          for (var step : NodePlanner.whenNotReady(node, answer)) {
            if (!(step instanceof NodeStep.Delete)) {
              write(node, step);
            } else if (history.confirmsGone(asked)) {
              delete(node, anyReady);
            }
          }
          if (answered.minus(asked).compareTo(LONGEST_TRUSTED_LOOKUP) < 0) {
            history
                .offSince()
                .ifPresent(since -> outOfService.serverIsOff(node, asked.minus(since)));
          }
        });
    report(answers);
  }

  /**
   * Discards the "gone" answers if the project check fails, since credentials for another project
   * see no server.
   */
  private Map<Node, Lookup<Power>> trusted(Map<Node, Lookup<Power>> answers) {
    var gone =
        answers.entrySet().stream()
            .filter(entry -> entry.getValue() instanceof Lookup.Gone<Power>)
            .map(Map.Entry::getKey)
            .toList();
    var trusted = new LinkedHashMap<>(answers);
    try {
      if (!gone.isEmpty()) {
        project.requireOwnProject();
      }
    } catch (ProblemException failure) {
      gone.forEach(node -> trusted.put(node, new Lookup.Unmatched<>(failure.problem())));
    }
    return trusted;
  }

  private void delete(Node node, boolean anyReady) {
    if (!settings.deleteNodes()) {
      warnings.raise(
          node,
          NodeWarnings.serverGone(
              node, "Node deletion is turned off in cloud.conf, so delete the Node yourself."));
    } else if (settings.mode().get() == Mode.PAUSED) {
      warnings.raise(
          node, NodeWarnings.serverGone(node, "The Node stays while [Global] mode is paused."));
    } else if (anyReady
        || time.elapsed().minus(lastDeletion).compareTo(GAP_WITH_NO_NODE_READY) >= 0) {
      events.normal(
          node.ref(),
          "DeletingNode",
          "Deleting the Node, since its server %s no longer exists.".formatted(node.providerId()));
      try {
        writer.apply(node, new NodeStep.Delete());
        histories.remove(node.uid());
      } catch (ProblemException failure) {
        events.warning(node.ref(), "DeletingNodeFailed", failure.problem().message());
      }
      lastDeletion = time.elapsed();
    }
  }

  private void write(Node node, NodeStep step) {
    try {
      if (writer.apply(node, step)) {
        LOG.info("Node {}: {}", node.name(), step.describe());
      }
    } catch (ProblemException failure) {
      warnings.raise(node, failure.problem());
    }
  }

  private void report(Map<Node, Lookup<Power>> answers) {
    var unknown = new ArrayList<Problem>();
    answers.forEach(
        (node, answer) -> {
          if (answer instanceof Lookup.Unmatched<Power>(var problem)) {
            warnings.raise(node, problem);
          } else if (answer instanceof Lookup.Unknown<Power>(var problem)) {
            unknown.add(problem);
          }
        });
    if (!unknown.isEmpty()) {
      LOG.warn(
          "{} Nodes that are not Ready were left as they are. {}",
          unknown.size(),
          unknown.getFirst().message());
    }
  }

  private boolean hasReadyNode(List<Node> nodes) {
    return nodes.stream()
        .anyMatch(node -> node.ready() && !node.providerId().isEmpty() && instances.manages(node));
  }

  private NodeLookupHistory historyOf(Node node) {
    return histories.getOrDefault(node.uid(), NodeLookupHistory.NEW);
  }

  // Skips a new Node without a provider ID: it is already unschedulable, and the node controller is
  // looking it up.
  static boolean needsWatching(Node node) {
    return !node.ready() && !(node.providerId().isEmpty() && NodeController.isUninitialised(node));
  }
}
