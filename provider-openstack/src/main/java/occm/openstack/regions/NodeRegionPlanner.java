package occm.openstack.regions;

import java.util.Map;
import occm.core.model.Node;
import occm.core.node.Lookup;
import occm.core.node.NodePlanner;
import occm.core.node.NodeStep;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.openstack.instances.LabelValues;
import occm.openstack.instances.NovaInstances;
import org.jspecify.annotations.Nullable;

/** Decides the region of a Node that names no configured one, from the regions' answers. */
public record NodeRegionPlanner(NodeRegions regions) {
  /** What becomes of the Node. */
  public sealed interface Decision {
    record Place(String region) implements Decision {
      public NodeStep step() {
        return new NodeStep.SetLabels(
            Map.of(NovaInstances.FOUND_IN_LABEL, LabelValues.sanitise(region)));
      }
    }

    /** A region has yet to answer. */
    record Wait() implements Decision {}

    record Refuse(Problem why) implements Decision {}
  }

  /** Takes the ID of the server that matches the Node, by region. */
  public Decision plan(Node node, Map<String, Lookup<String>> answers) {
    if (NodeRegions.namesRegion(node)) {
      return unknownRegion(Reason.PROVIDER_ID_IN_OTHER_REGION, "provider ID " + node.providerId());
    }
    var matching = regions.names().stream().filter(name -> isMatch(answers.get(name))).toList();
    // A server's ID is unique among all clouds, so the other regions need not answer.
    for (var name : matching) {
      if (answers.get(name) instanceof Lookup.Found<String>(var id)
          && (!node.providerId().isEmpty() || id.equalsIgnoreCase(node.systemUuid()))) {
        return new Decision.Place(name);
      }
    }
    if (matching.size() > 1) {
      return refuse(
          Reason.SERVER_AMBIGUOUS,
          "The regions %s each have a server that matches the name %s."
              .formatted(String.join(" and ", matching), node.name()),
          nameTheRegion());
    }
    if (!answers.keySet().containsAll(regions.names())) {
      return new Decision.Wait();
    }
    for (var name : regions.names()) {
      if (answers.get(name) instanceof Lookup.Unknown<String>(var problem)) {
        return refuse(
            Reason.REGION_UNAVAILABLE,
            "The Node waits, since its server may be in region %s, which cannot be asked. %s"
                .formatted(name, problem.cause()),
            nameTheRegion());
      }
    }
    if (!NodeRegions.labelOf(node).isEmpty()) {
      return unknownRegion(Reason.UNKNOWN_REGION, "region label " + NodeRegions.labelOf(node));
    }
    if (matching.isEmpty()) {
      return refuse(
          Reason.SERVER_NOT_FOUND,
          "None of the regions %s has the Node's server, so the Node was left as it is."
              .formatted(listed()),
          "Add its region to cloud.conf. If the server has been deleted, delete the Node.");
    }
    return answers.get(matching.getFirst()) instanceof Lookup.Unmatched<String>(var problem)
        ? new Decision.Refuse(problem)
        : new Decision.Place(matching.getFirst());
  }

  static boolean isMatch(@Nullable Lookup<String> answer) {
    return answer instanceof Lookup.Found<String>
        || (answer instanceof Lookup.Unmatched<String>(var problem)
            && problem.reason() == Reason.SERVER_AMBIGUOUS);
  }

  private Decision unknownRegion(Reason reason, String source) {
    return refuse(
        reason,
        "The %s names none of the configured regions %s, so the Node was left as it is."
            .formatted(source, listed()),
        "Add a [Region] section of that name to cloud.conf, or register the Node again with its region's name.");
  }

  private String listed() {
    return String.join(", ", regions.names());
  }

  private static String nameTheRegion() {
    return "To say which region it is in, label the Node with " + NodePlanner.REGION_LABEL + ".";
  }

  private static Decision refuse(Reason reason, String cause, String fix) {
    return new Decision.Refuse(new Problem(reason, cause, fix));
  }
}
