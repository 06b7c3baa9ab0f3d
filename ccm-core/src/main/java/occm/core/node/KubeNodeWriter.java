package occm.core.node;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import occm.core.kube.KubeClient;
import occm.core.kube.KubeException;
import occm.core.kube.KubePath;
import occm.core.kube.KubeProblems;
import occm.core.model.Node;
import occm.core.model.Taint;
import occm.core.problem.ProblemException;
import occm.core.safety.WriteGuard;
import org.jspecify.annotations.Nullable;

/**
 * Writes JSON patches whose test operations cover only the fields that they depend on. So a
 * kubelet's heartbeat causes no conflict, and a taint that someone else added is not lost.
 */
public final class KubeNodeWriter implements NodeWriter {
  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Operation(String op, String path, @Nullable Object value) {}

  private static final Map<String, String> OUT_OF_SERVICE =
      Map.of(
          "key",
          OutOfServicePolicy.TAINT,
          "value",
          OutOfServicePolicy.OWN_VALUE,
          "effect",
          "NoExecute");

  private final KubeClient client;
  private final WriteGuard guard;

  public KubeNodeWriter(KubeClient client, WriteGuard guard) {
    this.client = client;
    this.guard = guard;
  }

  @Override
  public boolean apply(Node node, NodeStep step) {
    guard.check();
    try {
      return switch (step) {
        case NodeStep.SetAddresses(var addresses) ->
            patch(node, "status", List.of(add("/status/addresses", addresses)));
        case NodeStep.Initialise(var providerId, var labels) -> {
          var operations = new ArrayList<>(setLabels(node, labels));
          operations.add(add("/spec/providerID", providerId));
          operations.addAll(removeTaints(node, withKey(Node.UNINITIALIZED_TAINT)));
          yield patch(node, "", operations);
        }
        case NodeStep.SetLabels(var labels) -> patch(node, "", setLabels(node, labels));
        case NodeStep.AddShutdownTaint _ ->
            patch(
                node,
                "",
                addTaint(node, Map.of("key", NodePlanner.SHUTDOWN_TAINT, "effect", "NoSchedule")));
        case NodeStep.RemoveShutdownTaint _ ->
            patch(node, "", removeTaints(node, withKey(NodePlanner.SHUTDOWN_TAINT)));
        case NodeStep.AddOutOfServiceTaint _ -> patch(node, "", addTaint(node, OUT_OF_SERVICE));
        case NodeStep.RemoveOutOfServiceTaint _ ->
            patch(node, "", removeTaints(node, OutOfServicePolicy::isOwn));
        case NodeStep.Delete _ -> delete(node);
      };
    } catch (KubeException failure) {
      if (isOutdated(failure)) {
        return false;
      }
      throw new ProblemException(KubeProblems.of("write Node " + node.name(), failure));
    }
  }

  // The API server answers 422 both to a failed test operation and to an invalid value. Only the
  // second names a field.
  private static boolean isOutdated(KubeException failure) {
    return failure.code() == 404
        || failure.code() == 409
        || (failure.code() == 422 && !failure.namesAField());
  }

  private static List<Operation> setLabels(Node node, Map<String, String> labels) {
    if (node.labels().isEmpty()) {
      return List.of(unchanged(node), add("/metadata/labels", labels));
    }
    return labels.entrySet().stream()
        .map(
            label -> add("/metadata/labels/" + label.getKey().replace("/", "~1"), label.getValue()))
        .toList();
  }

  private static List<Operation> addTaint(Node node, Map<String, String> taint) {
    return List.of(
        unchanged(node),
        node.taints().isEmpty()
            ? add("/spec/taints", List.of(taint))
            : add("/spec/taints/-", taint));
  }

  private static Predicate<Taint> withKey(String key) {
    return taint -> taint.key().equals(key);
  }

  private static List<Operation> removeTaints(Node node, Predicate<Taint> unwanted) {
    var operations = new ArrayList<Operation>();
    for (int i = node.taints().size() - 1; i >= 0; i--) {
      var taint = node.taints().get(i);
      if (unwanted.test(taint)) {
        operations.add(test("/spec/taints/" + i + "/key", taint.key()));
        if (OutOfServicePolicy.isOwn(taint)) {
          operations.add(test("/spec/taints/" + i + "/value", taint.value()));
        }
        operations.add(new Operation("remove", "/spec/taints/" + i, null));
      }
    }
    return operations;
  }

  private boolean patch(Node node, String subresource, List<Operation> operations) {
    var all = new ArrayList<>(List.of(test("/metadata/uid", node.uid())));
    all.addAll(operations);
    var path = KubePath.node(node.name());
    client.patch(
        subresource.isEmpty() ? path : path.child(subresource), KubeClient.Patch.JSON, all);
    return true;
  }

  private boolean delete(Node node) {
    client.delete(KubePath.node(node.name()), node.uid());
    return true;
  }

  private static Operation add(String path, Object value) {
    return new Operation("add", path, value);
  }

  private static Operation unchanged(Node node) {
    return test("/metadata/resourceVersion", node.resourceVersion());
  }

  private static Operation test(String path, String value) {
    return new Operation("test", path, value);
  }
}
