package occm.core.service;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.core.model.Node;
import occm.core.node.NodePlanner;
import occm.core.node.OutOfServicePolicy;

/**
 * Decides which Nodes may be members of a load balancer. Readiness, cordoning and role exclude
 * none.
 */
public final class Eligibility {
  private static final String EXCLUDING_LABEL =
      "node.kubernetes.io/exclude-from-external-load-balancers";
  private static final String AUTOSCALER_TAINT = "ToBeDeletedByClusterAutoscaler";
  private static final Set<String> FALSE = Set.of("false", "False", "FALSE", "f", "F", "0");

  private Eligibility() {}

  public static boolean isEligible(Node node) {
    return whyExcluded(node).isEmpty();
  }

  /** Completes "The Node ...". */
  public static Optional<String> whyExcluded(Node node) {
    if (node.deleting()) {
      return Optional.of("is being deleted");
    }
    if (node.hasTaint(AUTOSCALER_TAINT)) {
      return Optional.of("has the taint " + AUTOSCALER_TAINT);
    }
    return hasExcludingLabel(node)
        ? Optional.of("has the label " + EXCLUDING_LABEL)
        : Optional.empty();
  }

  /** Whether the Node is about to be removed. Karpenter gives the label to each Node it deletes. */
  public static boolean isLeaving(Node node) {
    return node.deleting() || (node.hasTaint(AUTOSCALER_TAINT) && !hasExcludingLabel(node));
  }

  /** Whether the Node's server is known to be stopped or gone. A Ready Node's taint is stale. */
  public static boolean isDown(Node node) {
    return !node.ready()
        && (node.hasTaint(NodePlanner.SHUTDOWN_TAINT) || node.hasTaint(OutOfServicePolicy.TAINT));
  }

  /** Whether it is new, and about to be matched to its server. */
  static boolean awaitsServer(Node node) {
    return node.providerId().isEmpty() && node.hasTaint(Node.UNINITIALIZED_TAINT);
  }

  /** The fields of a Node that can change a pool's members. */
  static List<Object> membershipFields(Node node) {
    return List.of(
        isEligible(node),
        isLeaving(node),
        isDown(node),
        node.cordoned(),
        node.labels(),
        node.addresses(),
        node.providerId());
  }

  private static boolean hasExcludingLabel(Node node) {
    return !FALSE.contains(node.labels().getOrDefault(EXCLUDING_LABEL, "false"));
  }
}
