package occm.core.node;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.model.Node;
import occm.core.queue.Backoff;
import occm.core.time.Timekeeper;

/**
 * The state of each uninitialised Node's server lookup. Losing it, as in a restart, only costs
 * another lookup.
 */
final class InitialisationTracker {
  private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));
  // Long enough for the cache to show our own write.
  private static final Duration CACHE_LAG = Duration.ofSeconds(10);

  private record Progress(Node asked, int failures, Duration lookUpAt, Optional<Instance> found) {}

  private final Timekeeper time;
  private final Map<String, Progress> byUid = new HashMap<>();

  InitialisationTracker(Timekeeper time) {
    this.time = time;
  }

  /** The Nodes that need a lookup now. Drops the state of Nodes that are not in the list. */
  synchronized List<Node> due(List<Node> uninitialised) {
    byUid.keySet().retainAll(uninitialised.stream().map(Node::uid).collect(toSet()));
    return uninitialised.stream()
        .filter(
            node ->
                of(node).found().isEmpty() && of(node).lookUpAt().compareTo(time.elapsed()) <= 0)
        .toList();
  }

  /** The time until the next lookup, if any Node waits for one. */
  synchronized Optional<Duration> nextLookup() {
    return byUid.values().stream()
        .filter(progress -> progress.found().isEmpty())
        .map(Progress::lookUpAt)
        .min(Comparator.naturalOrder())
        .map(at -> at.minus(time.elapsed()));
  }

  synchronized void found(Node node, Instance instance) {
    byUid.put(
        node.uid(), new Progress(node, of(node).failures(), time.elapsed(), Optional.of(instance)));
  }

  synchronized Optional<Instance> instance(Node node) {
    return of(node).found();
  }

  /** Returns the time until the Node's next lookup. */
  synchronized Duration failed(Node node) {
    int failures = of(node).failures() + 1;
    return waitFor(node, failures, BACKOFF.after(failures));
  }

  /** Returns the time until the Node is looked up again, should it still seem uninitialised. */
  synchronized Duration written(Node node) {
    return waitFor(node, 0, CACHE_LAG);
  }

  /** Whether two versions of a Node agree on every field that a server lookup uses. */
  static boolean haveSameLookup(Node one, Node other) {
    return one.uid().equals(other.uid())
        && one.providerId().equals(other.providerId())
        && one.providedNodeIp().equals(other.providedNodeIp())
        && one.systemUuid().equals(other.systemUuid());
  }

  private Duration waitFor(Node node, int failures, Duration delay) {
    byUid.put(
        node.uid(), new Progress(node, failures, time.elapsed().plus(delay), Optional.empty()));
    return delay;
  }

  private Progress of(Node node) {
    return Optional.ofNullable(byUid.get(node.uid()))
        .filter(progress -> haveSameLookup(progress.asked(), node))
        .orElseGet(() -> new Progress(node, 0, time.elapsed(), Optional.empty()));
  }
}
