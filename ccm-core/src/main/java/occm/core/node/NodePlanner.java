package occm.core.node;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import occm.core.model.Node;
import occm.core.model.NodeAddress;

/** Decides what to write to a Node. */
public final class NodePlanner {
  public static final String SHUTDOWN_TAINT = "node.cloudprovider.kubernetes.io/shutdown";
  public static final String REGION_LABEL = "topology.kubernetes.io/region";
  public static final String BETA_REGION_LABEL = "failure-domain.beta.kubernetes.io/region";

  private record LabelPair(String stable, String beta, Function<Instance, String> value) {}

  private static final LabelPair TYPE =
      new LabelPair(
          "node.kubernetes.io/instance-type", "beta.kubernetes.io/instance-type", Instance::type);
  private static final LabelPair ZONE =
      new LabelPair(
          "topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone", Instance::zone);
  private static final LabelPair REGION =
      new LabelPair(REGION_LABEL, BETA_REGION_LABEL, Instance::region);
  private static final List<LabelPair> LABELS = List.of(TYPE, ZONE, REGION);

  private NodePlanner() {}

  /**
   * Writes the addresses before removing the taint, so that a crash in between leaves the Node
   * tainted and it is initialised again.
   *
   * @throws ProblemException if the kubelet's node IP is malformed or not the server's
   */
  public static List<NodeStep> initialise(Node node, Instance instance) {
    var steps = new ArrayList<NodeStep>();
    if (!instance.addresses().isEmpty() || node.providedNodeIp().isPresent()) {
      steps.addAll(setAddresses(node, instance.addresses()));
    }
    var labels = new TreeMap<>(instance.labels());
    labels.keySet().removeAll(node.labels().keySet());
    labels.putAll(valuesOf(LABELS, instance));
    labels.values().removeIf(String::isEmpty);
    steps.add(
        new NodeStep.Initialise(
            node.providerId().isEmpty() ? instance.providerId() : node.providerId(), labels));
    return List.copyOf(steps);
  }

  /**
   * If the server has no addresses, the Node keeps those that it has.
   *
   * @throws ProblemException if the kubelet's node IP is malformed or not the server's
   */
  public static List<NodeStep> refreshAddresses(Node node, List<NodeAddress> ofServer) {
    return ofServer.isEmpty() ? List.of() : setAddresses(node, ofServer);
  }

  /**
   * On an initialised Node, copies the value of each beta label to the stable label that replaced
   * it.
   */
  public static List<NodeStep> mirrorLabels(Node node) {
    var labels = new TreeMap<String, String>();
    for (var pair : LABELS) {
      var value = node.labels().get(pair.beta());
      if (value != null && !value.equals(node.labels().get(pair.stable()))) {
        labels.put(pair.stable(), value);
      }
    }
    return labels.isEmpty() ? List.of() : List.of(new NodeStep.SetLabels(labels));
  }

  /**
   * Brings the labels that a migration or a resize changes up to date. A value that the cloud
   * lacks, as a shelved server lacks a host, leaves its label as it is.
   */
  public static List<NodeStep> followLabels(Node node, Instance instance) {
    var labels = new TreeMap<>(instance.labels());
    labels.putAll(valuesOf(List.of(TYPE, ZONE), instance));
    labels
        .entrySet()
        .removeIf(
            label ->
                label.getValue().isEmpty()
                    || label.getValue().equals(node.labels().get(label.getKey())));
    return labels.isEmpty() ? List.of() : List.of(new NodeStep.SetLabels(labels));
  }

  /** The steps for a Ready Node. They need no server lookup. */
  public static List<NodeStep> whenReady(Node node) {
    var steps = new ArrayList<NodeStep>();
    // It was added later, so removing it first leaves the shutdown taint's index as it is.
    if (node.taints().stream().anyMatch(OutOfServicePolicy::isOwn)) {
      steps.add(new NodeStep.RemoveOutOfServiceTaint());
    }
    if (node.hasTaint(SHUTDOWN_TAINT)) {
      steps.add(new NodeStep.RemoveShutdownTaint());
    }
    return List.copyOf(steps);
  }

  /**
   * For a Node that is not Ready. A deletion still has to be confirmed and allowed, so the taint
   * comes first: load balancers drain a Node that has it.
   */
  public static List<NodeStep> whenNotReady(Node node, Lookup<Power> server) {
    List<NodeStep> taint =
        node.hasTaint(SHUTDOWN_TAINT) ? List.of() : List.of(new NodeStep.AddShutdownTaint());
    return switch (server) {
      case Lookup.Found<Power>(var power) -> power == Power.ON ? List.of() : taint;
      case Lookup.Gone<Power> _ ->
          node.deleting()
              ? taint
              : Stream.concat(taint.stream(), Stream.of(new NodeStep.Delete())).toList();
      case Lookup.Unmatched<Power> _, Lookup.Unknown<Power> _ -> List.of();
    };
  }

  private static Map<String, String> valuesOf(List<LabelPair> pairs, Instance instance) {
    var labels = new HashMap<String, String>();
    for (var pair : pairs) {
      labels.put(pair.stable(), pair.value().apply(instance));
      labels.put(pair.beta(), pair.value().apply(instance));
    }
    return labels;
  }

  private static List<NodeStep> setAddresses(Node node, List<NodeAddress> ofServer) {
    var all = new ArrayList<>(ofServer);
    if (all.stream().noneMatch(NodePlanner::isHostname)) {
      node.addresses().stream().filter(NodePlanner::isHostname).forEach(all::add);
    }
    var wanted =
        node.providedNodeIp()
            .map(text -> ProvidedNodeIp.narrow(text, all))
            .orElse(List.copyOf(all));
    return wanted.equals(node.addresses()) ? List.of() : List.of(new NodeStep.SetAddresses(wanted));
  }

  private static boolean isHostname(NodeAddress entry) {
    return entry.type().equals(NodeAddress.HOSTNAME);
  }
}
