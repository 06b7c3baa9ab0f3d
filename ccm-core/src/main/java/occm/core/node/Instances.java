package occm.core.node;

import java.util.List;
import java.util.Map;
import occm.core.model.Node;
import occm.core.model.NodeAddress;

/**
 * Looks up the servers of Nodes. Each method reads from the cloud and not from a cache, shares
 * requests among the Nodes, and returns a result for every Node, in the order given.
 */
public interface Instances {
  /** False for another provider's Node, which is left alone. Asks nothing of the cloud. */
  boolean manages(Node node);

  Map<Node, Lookup<Instance>> describe(List<Node> nodes);

  Map<Node, Lookup<List<NodeAddress>>> addresses(List<Node> nodes);

  Map<Node, Lookup<Power>> power(List<Node> nodes);
}
