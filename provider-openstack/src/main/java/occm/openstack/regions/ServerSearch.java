package occm.openstack.regions;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import occm.core.model.Node;
import occm.core.node.Lookup;
import occm.core.problem.ProblemException;
import occm.core.safety.ProjectCheck;
import occm.openstack.instances.NovaInstances;

/** Asks one region for the servers of Nodes whose region is not known. */
public record ServerSearch(String region, NovaInstances instances, ProjectCheck project) {
  /** The IDs of the servers. "Not here" counts only if the credentials are the right ones. */
  public Map<Node, Lookup<String>> serverIds(List<Node> nodes) {
    var answers =
        new LinkedHashMap<>(
            instances.serverIds(
                nodes.stream().filter(node -> !NodeRegions.namesRegion(node)).toList()));
    Predicate<Lookup<String>> absent =
        answer -> !NodeRegionPlanner.isMatch(answer) && !(answer instanceof Lookup.Unknown<String>);
    try {
      if (answers.values().stream().anyMatch(absent)) {
        project.requireOwnProject();
      }
    } catch (ProblemException failure) {
      answers.replaceAll(
          (_, answer) -> absent.test(answer) ? new Lookup.Unknown<>(failure.problem()) : answer);
    }
    return answers;
  }
}
