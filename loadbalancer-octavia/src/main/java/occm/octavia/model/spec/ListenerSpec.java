package occm.octavia.model.spec;

import java.util.List;
import java.util.Optional;

/**
 * The listener for one of an owner's ports.
 *
 * @param index the port's place among the owner's ports, which is part of the names
 * @param tags the tags that annotations ask for
 * @param upstreamHandling what upstream's controller makes of the same annotations, if that differs
 */
public record ListenerSpec(
    int index,
    String name,
    int port,
    Handling handling,
    int connectionLimit,
    Timeouts timeouts,
    SourceRanges sourceRanges,
    List<String> tags,
    PoolSpec pool,
    Optional<Handling> upstreamHandling) {

  /** In milliseconds. {@code annotated} is true if an annotation sets any timeout. */
  public record Timeouts(
      int clientData, int memberData, int memberConnect, int tcpInspect, boolean annotated) {}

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
    return new ListenerSpec(
        index,
        name,
        port,
        other,
        connectionLimit,
        timeouts,
        sourceRanges,
        tags,
        pool,
        Optional.empty());
  }

  public ListenerSpec with(PoolSpec other) {
    return new ListenerSpec(
        index,
        name,
        port,
        handling,
        connectionLimit,
        timeouts,
        sourceRanges,
        tags,
        other,
        upstreamHandling);
  }
}
