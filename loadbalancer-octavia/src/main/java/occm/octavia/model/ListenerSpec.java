package occm.octavia.model;

import java.util.Optional;

/**
 * The listener for one of an owner's ports.
 *
 * @param index the port's place among the owner's ports, which is part of the names
 * @param upstreamReading what upstream's controller makes of the same port, if that differs
 */
public record ListenerSpec(
    int index,
    String name,
    String protocol,
    int port,
    String tlsRef,
    boolean forwardedFor,
    int connectionLimit,
    Timeouts timeouts,
    PoolSpec pool,
    Optional<ListenerSpec> upstreamReading) {

  /** In milliseconds. They are {@code annotated} if an annotation sets any of them. */
  public record Timeouts(
      int clientData, int memberData, int memberConnect, int tcpInspect, boolean annotated) {}

  public ListenerKey key() {
    return ListenerKey.of(protocol, port);
  }

  /** The same port with other protocols. */
  public ListenerSpec handledAs(
      String listenerProtocol, String poolProtocol, boolean addsForwardedFor, String certificate) {
    var other =
        new PoolSpec(
            pool.name(),
            poolProtocol,
            pool.algorithm(),
            pool.sticky(),
            pool.memberPort(),
            pool.monitor());
    return new ListenerSpec(
        index,
        name,
        listenerProtocol,
        port,
        certificate,
        addsForwardedFor,
        connectionLimit,
        timeouts,
        other,
        Optional.empty());
  }
}
