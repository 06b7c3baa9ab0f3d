package occm.core.node;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import occm.core.events.Events;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.problem.ProblemException;
import occm.core.safety.Mode;
import occm.core.text.GoDuration;
import occm.core.time.Timekeeper;

/** Sets the out-of-service taint. All regions share one, since the limit is the cluster's. */
public final class OutOfServiceTainter {
  private final OutOfServicePolicy policy;
  private final ClusterView cluster;
  private final NodeWriter writer;
  private final Events events;
  private final NodeWarnings warnings;
  private final Supplier<Mode> mode;

  // The versions of Nodes that we tainted. While the cache still shows one, it counts as tainted.
  private final Set<Node> written = new HashSet<>();

  public OutOfServiceTainter(
      OutOfServicePolicy policy,
      ClusterView cluster,
      NodeWriter writer,
      Events events,
      Supplier<Mode> mode,
      Timekeeper time) {
    this.policy = policy;
    this.cluster = cluster;
    this.writer = writer;
    this.events = events;
    this.warnings = new NodeWarnings(events, time);
    this.mode = mode;
  }

  synchronized void serverIsOff(Node node, Duration stoppedFor) {
    var nodes = cluster.nodes();
    written.removeIf(version -> !nodes.contains(version));
    long carrying =
        nodes.stream()
            .filter(other -> !other.uid().equals(node.uid()))
            .filter(other -> other.hasTaint(OutOfServicePolicy.TAINT) || written.contains(other))
            .count();
    switch (policy.decide(node, stoppedFor, carrying, mode.get())) {
      case OutOfServicePolicy.Decision.Leave _ -> {}
      case OutOfServicePolicy.Decision.Withhold(var why) -> warnings.raise(node, why);
      case OutOfServicePolicy.Decision.AddTaint _ -> taint(node);
    }
  }

  private void taint(Node node) {
    // Counted first, since a write whose answer is lost may have been applied.
    written.add(node);
    try {
      if (writer.apply(node, new NodeStep.AddOutOfServiceTaint(policy.after()))) {
        events.warning(
            node.ref(),
            "NodeOutOfService",
            "The server has been stopped for %s, so the Node is tainted as out of service. Kubernetes deletes its pods and detaches their volumes."
                .formatted(GoDuration.format(policy.after())));
      }
    } catch (ProblemException failure) {
      warnings.raise(node, failure.problem());
    }
  }
}
