package occm.octavia.model;

import java.util.Optional;

/**
 * The pool behind one listener.
 *
 * @param sticky whether a client keeps its member
 * @param memberPort the node port; 0 if there is none, which leaves the pool empty
 */
public record PoolSpec(
    String name,
    String protocol,
    String algorithm,
    boolean sticky,
    int memberPort,
    Optional<MonitorSpec> monitor) {}
