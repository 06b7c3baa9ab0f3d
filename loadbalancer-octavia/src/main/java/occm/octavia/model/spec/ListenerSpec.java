package occm.octavia.model.spec;

import java.util.List;
import java.util.Optional;

/**
 * The listener for one of an owner's ports.
 *
 * @param index the port's place among the owner's ports, which is part of the names
 * @param upstreamHandling what upstream's controller makes of the same annotations, if that differs
 */
public record ListenerSpec(
    int index,
    String name,
    int port,
    Handling handling,
    Tuning tuning,
    PoolSpec pool,
    Optional<Handling> upstreamHandling) {

  /** In milliseconds. {@code annotated} is true if an annotation sets any timeout. */
  public record Timeouts(
      int clientData, int memberData, int memberConnect, int tcpInspect, boolean annotated) {}

  /** What can change on a listener that serves. The tags are those that annotations ask for. */
  public record Tuning(
      int connectionLimit, Timeouts timeouts, SourceRanges sourceRanges, List<String> tags) {}

  public SourceRanges sourceRanges() {
    return tuning.sourceRanges();
  }

  public String protocol() {
    return handling.listenerProtocol();
  }

  public String poolProtocol() {
    return handling.poolProtocol();
  }

  public ListenerKey key() {
    return ListenerKey.of(protocol(), port);
  }

  public ListenerSpec handledAs(Handling other) {
    return new ListenerSpec(index, name, port, other, tuning, pool, Optional.empty());
  }

  public ListenerSpec with(PoolSpec other) {
    return new ListenerSpec(index, name, port, handling, tuning, other, upstreamHandling);
  }
}
