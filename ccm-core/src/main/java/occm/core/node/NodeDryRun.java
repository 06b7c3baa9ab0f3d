package occm.core.node;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import occm.core.model.Node;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.safety.Mode;

/**
 * What the node and lifecycle controllers would write to Nodes now. Throws if a server cannot be
 * looked up.
 */
public final class NodeDryRun {
  /** One Node's steps, and the problems that prevent further steps. */
  public record NodePlan(List<NodeStep> steps, List<Problem> problems) {}

  private final List<Node> nodes;
  private final Instances instances;
  private final Map<Node, NodePlan> plans = new TreeMap<>(comparing(Node::name));

  public NodeDryRun(List<Node> nodes, Instances instances) {
    this.nodes = nodes.stream().filter(instances::manages).toList();
    this.instances = instances;
  }

  /** Adds the work of the {@link NodeController}. */
  public void addNodeController(boolean followLabels) {
    instances
        .describe(nodes.stream().filter(NodeController::isUninitialised).toList())
        .forEach(
            (node, lookup) -> {
              if (lookup instanceof Lookup.Gone<Instance>) {
                of(node).problems().add(NodeWarnings.cannotInitialise(node));
              }
              plan(node, lookup, instance -> NodePlanner.initialise(node, instance));
            });
    var initialised = nodes.stream().filter(node -> !NodeController.isUninitialised(node)).toList();
    initialised.forEach(node -> of(node).steps().addAll(NodePlanner.mirrorLabels(node)));
    if (followLabels) {
      instances
          .describe(initialised)
          .forEach(
              (node, lookup) -> {
                plan(
                    node,
                    lookup,
                    instance -> NodePlanner.refreshAddresses(node, instance.addresses()));
                plan(node, lookup, instance -> NodePlanner.followLabels(node, instance));
              });
    } else {
      instances
          .addresses(initialised)
          .forEach(
              (node, lookup) ->
                  plan(node, lookup, addresses -> NodePlanner.refreshAddresses(node, addresses)));
    }
  }

  /**
   * Adds the work of the {@link LifecycleController}, as if stopped servers stayed so.
   *
   * @param taintedElsewhere how many Nodes beyond these are out of service
   */
  public void addLifecycleController(OutOfServicePolicy outOfService, long taintedElsewhere) {
    nodes.stream()
        .filter(Node::ready)
        .forEach(node -> of(node).steps().addAll(NodePlanner.whenReady(node)));
    instances
        .power(nodes.stream().filter(LifecycleController::needsWatching).toList())
        .forEach(
            (node, lookup) -> {
              note(node, lookup);
              of(node).steps().addAll(NodePlanner.whenNotReady(node, lookup));
              if (lookup.equals(new Lookup.Found<>(Power.OFF))) {
                planOutOfService(node, outOfService, taintedElsewhere);
              }
            });
  }

  public Map<Node, NodePlan> byNode() {
    return Collections.unmodifiableMap(plans);
  }

  private void planOutOfService(Node node, OutOfServicePolicy policy, long taintedElsewhere) {
    var step = new NodeStep.AddOutOfServiceTaint(policy.after());
    long carrying =
        taintedElsewhere
            + nodes.stream()
                .filter(
                    other ->
                        other.hasTaint(OutOfServicePolicy.TAINT)
                            || of(other).steps().contains(step))
                .count();
    switch (policy.decide(node, policy.after(), carrying, Mode.REPAIR)) {
      case OutOfServicePolicy.Decision.Leave _ -> {}
      case OutOfServicePolicy.Decision.Withhold(var why) -> of(node).problems().add(why);
      case OutOfServicePolicy.Decision.AddTaint _ -> of(node).steps().add(step);
    }
  }

  private <T> void plan(Node node, Lookup<T> lookup, Function<T, List<NodeStep>> planner) {
    note(node, lookup);
    if (lookup instanceof Lookup.Found<T>(var value)) {
      try {
        of(node).steps().addAll(planner.apply(value));
      } catch (ProblemException refusal) {
        of(node).problems().add(refusal.problem());
      }
    }
  }

  private <T> void note(Node node, Lookup<T> lookup) {
    if (lookup instanceof Lookup.Unknown<T>(var problem)) {
      throw new ProblemException(problem);
    }
    if (lookup instanceof Lookup.Unmatched<T>(var problem)
        && !of(node).problems().contains(problem)) {
      of(node).problems().add(problem);
    }
  }

  private NodePlan of(Node node) {
    return plans.computeIfAbsent(node, _ -> new NodePlan(new ArrayList<>(), new ArrayList<>()));
  }
}
