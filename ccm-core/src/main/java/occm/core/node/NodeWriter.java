package occm.core.node;

import occm.core.model.Node;

/** The node controllers' writes to Kubernetes. */
@FunctionalInterface
public interface NodeWriter {
  /**
   * Applies the step to this very Node, never to a later one of the same name.
   *
   * @return false if the Node has gone, or has changed in a way that the step depends on
   * @throws ProblemException on any other failure
   */
  boolean apply(Node node, NodeStep step);
}
