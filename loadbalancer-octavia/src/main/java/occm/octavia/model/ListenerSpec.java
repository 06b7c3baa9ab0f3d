package occm.octavia.model;

import java.util.List;
import java.util.Optional;
import occm.core.net.Cidr;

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
    List<Cidr> allowed,
    PoolSpec pool,
    Optional<ListenerSpec> upstreamReading) {

  /** In milliseconds. They are {@code annotated} if an annotation sets any of them. */
  public record Timeouts(
      int clientData, int memberData, int memberConnect, int tcpInspect, boolean annotated) {}

  public ListenerKey key() {
    return ListenerKey.of(protocol, port);
  }
}
