package occm.core.node;

import java.time.Duration;
import java.util.LinkedHashMap;
import occm.core.events.Events;
import occm.core.model.Node;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.time.Timekeeper;

/**
 * Raises a warning event for a lasting fault at once, and repeats it just often enough that the
 * event never expires.
 */
public final class NodeWarnings {
  private static final Duration REPEAT_AFTER = Duration.ofMinutes(20);

  private record Topic(String nodeUid, Reason reason) {}

  private final Events events;
  private final Timekeeper time;
  private final LinkedHashMap<Topic, Duration> oldestFirst = new LinkedHashMap<>();

  public NodeWarnings(Events events, Timekeeper time) {
    this.events = events;
    this.time = time;
  }

  public synchronized void raise(Node node, Problem problem) {
    var now = time.elapsed();
    while (!oldestFirst.isEmpty()
        && now.minus(oldestFirst.firstEntry().getValue()).compareTo(REPEAT_AFTER) >= 0) {
      oldestFirst.pollFirstEntry();
    }
    if (oldestFirst.putIfAbsent(new Topic(node.uid(), problem.reason()), now) == null) {
      events.warning(node.ref(), problem);
    }
  }

  static Problem serverGone(Node node, String consequence) {
    return new Problem(
        Reason.SERVER_GONE,
        "The server %s does not exist.".formatted(node.providerId()),
        consequence);
  }

  static Problem cannotInitialise(Node node) {
    return serverGone(
        node,
        "The Node cannot be initialised. Register the Node again with its server's ID, or with no provider ID.");
  }
}
