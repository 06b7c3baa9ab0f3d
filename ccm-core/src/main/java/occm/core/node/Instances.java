package occm.core.node;

import java.util.List;
import java.util.Map;
import occm.core.model.Node;
import occm.core.model.NodeAddress;

/**
 * The cloud's servers. Each method reads afresh, shares its reads among the Nodes, and answers for
 * every one of them, in their order.
 */
public interface Instances {
  /** False for another provider's Node, which is left alone. Asks nothing of the cloud. */
  boolean manages(Node node);

  Map<Node, Lookup<Instance>> describe(List<Node> nodes);

  Map<Node, Lookup<List<NodeAddress>>> addresses(List<Node> nodes);

  Map<Node, Lookup<Power>> power(List<Node> nodes);
}
