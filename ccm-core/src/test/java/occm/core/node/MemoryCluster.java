package occm.core.node;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import occm.core.events.Events;
import occm.core.model.Change;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.model.ObjectRef;
import occm.core.model.Service;
import occm.core.model.ServiceName;

/** Nodes in memory, with the writes and events that they received. */
public final class MemoryCluster implements ClusterView, NodeWriter, Events {
  public final List<String> events = new ArrayList<>();
  public final List<NodeStep> writes = new ArrayList<>();

  /** Says whether a write applies, or throws. */
  public Predicate<NodeStep> admission = _ -> true;

  private final Map<String, NodeDraft> drafts = new HashMap<>();
  private final Map<String, Node> nodes = new TreeMap<>();
  private final List<Consumer<Change<Node>>> listeners = new ArrayList<>();

  public void put(NodeDraft draft) {
    var node = draft.build();
    drafts.put(node.name(), draft);
    tell(new Change<>(Optional.ofNullable(nodes.put(node.name(), node)), Optional.of(node)));
  }

  public void edit(String name, UnaryOperator<NodeDraft> change) {
    put(change.apply(drafts.get(name)));
  }

  public void remove(String name) {
    tell(new Change<>(Optional.of(nodes.remove(name)), Optional.empty()));
  }

  public Node get(String name) {
    return nodes.get(name);
  }

  public List<String> names() {
    return List.copyOf(nodes.keySet());
  }

  private void tell(Change<Node> change) {
    listeners.forEach(listener -> listener.accept(change));
  }

  @Override
  public boolean apply(Node node, NodeStep step) {
    if (!admission.test(step)) {
      return false;
    }
    writes.add(step);
    var draft = drafts.get(node.name());
    switch (step) {
      case NodeStep.SetAddresses(var addresses) -> put(draft.addresses(addresses));
      case NodeStep.Initialise(var id, var labels) ->
          put(draft.providerId(id).labels(labels).untaint(Node.UNINITIALIZED_TAINT));
      case NodeStep.SetLabels(var labels) -> put(draft.labels(labels));
      case NodeStep.AddShutdownTaint _ -> put(draft.taint(NodePlanner.SHUTDOWN_TAINT));
      case NodeStep.RemoveShutdownTaint _ -> put(draft.untaint(NodePlanner.SHUTDOWN_TAINT));
      case NodeStep.Delete _ -> remove(node.name());
    }
    return true;
  }

  @Override
  public List<Node> nodes() {
    return List.copyOf(nodes.values());
  }

  @Override
  public Optional<Node> node(String name) {
    return Optional.ofNullable(nodes.get(name));
  }

  @Override
  public List<Service> services() {
    return List.of();
  }

  @Override
  public Optional<Service> service(ServiceName name) {
    return Optional.empty();
  }

  @Override
  public void onServiceChange(Consumer<Change<Service>> listener) {}

  @Override
  public void onNodeChange(Consumer<Change<Node>> listener) {
    listeners.add(listener);
    nodes().forEach(node -> listener.accept(new Change<>(Optional.empty(), Optional.of(node))));
  }

  @Override
  public void normal(ObjectRef about, String reason, String message) {
    events.add("Normal " + reason + " " + about.name());
  }

  @Override
  public void warning(ObjectRef about, String reason, String message) {
    events.add("Warning " + reason + " " + about.name());
  }
}
