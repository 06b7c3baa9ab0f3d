package occm.core.route;

import java.util.Set;
import occm.core.model.Node;
import occm.core.net.Cidr;

/**
 * The port that has a possible next hop's address, on one of the router's subnets.
 *
 * @param serverId empty unless the port is attached directly to a server
 * @param filtered whether port security drops traffic for addresses other than its own and its
 *     allowed address pairs
 */
public record NextHopPort(String portId, String serverId, boolean filtered, Set<Cidr> pairs) {
  /** A Node that outlives its server may show an address that another server has taken. */
  public boolean mayBelongTo(Node node) {
    return serverId.isEmpty()
        || node.providerId().isEmpty()
        || node.providerId().endsWith("/" + serverId);
  }

  boolean blocks(Cidr range) {
    return filtered && !pairs.contains(range);
  }
}
