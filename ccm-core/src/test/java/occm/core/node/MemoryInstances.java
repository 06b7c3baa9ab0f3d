package occm.core.node;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.rig.NodeDraft;

/** Servers in memory, named as their Nodes are. */
final class MemoryInstances implements Instances {
  static final Problem OUTAGE =
      new Problem(Reason.OPEN_STACK_UNREACHABLE, "The cloud is down.", "");

  final Map<String, String> addresses = new HashMap<>();
  final Set<String> stopped = new HashSet<>();
  Power whenStopped = Power.OFF;
  Runnable duringLookup = () -> {};
  boolean down;
  int lookups;

  @Override
  public boolean manages(Node node) {
    return !node.providerId().startsWith("other:");
  }

  @Override
  public Map<Node, Lookup<Instance>> describe(List<Node> nodes) {
    return each(
        nodes,
        name ->
            new Instance(
                "cloud:///" + name,
                "small",
                "z1",
                "r1",
                Map.of(),
                NodeDraft.addressList(addresses.get(name))));
  }

  @Override
  public Map<Node, Lookup<List<NodeAddress>>> addresses(List<Node> nodes) {
    return each(nodes, name -> NodeDraft.addressList(addresses.get(name)));
  }

  @Override
  public Map<Node, Lookup<Power>> power(List<Node> nodes) {
    return each(nodes, name -> stopped.contains(name) ? whenStopped : Power.ON);
  }

  private <T> Map<Node, Lookup<T>> each(List<Node> nodes, Function<String, T> fact) {
    duringLookup.run();
    lookups += nodes.isEmpty() ? 0 : 1;
    var answers = new LinkedHashMap<Node, Lookup<T>>();
    nodes.forEach(node -> answers.put(node, find(node).map(fact)));
    return answers;
  }

  private Lookup<String> find(Node node) {
    if (down) {
      return new Lookup.Unknown<>(OUTAGE);
    }
    if (addresses.containsKey(node.name())) {
      return new Lookup.Found<>(node.name());
    }
    return node.providerId().isEmpty()
        ? new Lookup.Unmatched<>(new Problem(Reason.SERVER_NOT_FOUND, "No such name.", ""))
        : new Lookup.Gone<>();
  }
}
