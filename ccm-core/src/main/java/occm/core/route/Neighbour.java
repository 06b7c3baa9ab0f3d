package occm.core.route;

import java.util.Set;
import occm.core.model.Node;
import occm.core.net.Cidr;

/**
 * A port on one of the router's subnets.
 *
 * @param serverId empty unless it is plugged straight into a server
 * @param filtered whether it drops traffic for addresses other than its own and its pairs
 */
public record Neighbour(String portId, String serverId, boolean filtered, Set<Cidr> pairs) {
  /** A Node that outlives its server may show an address that another server has taken. */
  boolean mayBelongTo(Node node) {
    return serverId.isEmpty()
        || node.providerId().isEmpty()
        || node.providerId().endsWith("/" + serverId);
  }

  boolean blocks(Cidr range) {
    return filtered && !pairs.contains(range);
  }
}
