package occm.core.route;

import occm.core.model.Node;

/** The route controller's one write to Kubernetes. */
@FunctionalInterface
public interface ConditionWriter {
  /** Does nothing if this very Node has gone. Throws a {@code ProblemException} on failure. */
  void set(Node node, NetworkCondition condition);
}
