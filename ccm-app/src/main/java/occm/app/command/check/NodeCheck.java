package occm.app.command.check;

import occm.app.command.access.RegionConnection;
import occm.app.command.terminal.Report;
import occm.core.model.ClusterView;
import occm.core.node.Lookup;
import occm.core.node.Power;
import occm.core.problem.ProblemException;

/** Whether each Node has its server. */
record NodeCheck(RegionConnection region, ClusterView cluster) {
  void run(Check check) {
    var all = region.part(cluster).own().nodes();
    region.projectCheck(cluster).requireOwnProject();
    var instances = region.instances();
    var nodes = all.stream().filter(instances::manages).toList();
    int found = 0;
    for (var entry : instances.power(nodes).entrySet()) {
      var subject = "Node " + entry.getKey().name() + ": ";
      switch (entry.getValue()) {
        case Lookup.Found<Power>(var power) -> {
          found++;
          if (power != Power.ON) {
            check.warn(subject + "its server is shut off.", "");
          }
        }
        case Lookup.Gone<Power> _ ->
            check.fail(
                subject + "its server " + entry.getKey().providerId() + " no longer exists.",
                "Delete the Node, which the controller does once it is not Ready.");
        case Lookup.Unmatched<Power>(var problem) ->
            check.fail(subject + problem.cause(), problem.fix());
        case Lookup.Unknown<Power>(var problem) -> throw new ProblemException(problem);
      }
    }
    int foreign = all.size() - nodes.size();
    if (nodes.isEmpty()) {
      check.warn(
          "The %s has no Node on OpenStack yet."
              .formatted(region.label().isEmpty() ? "cluster" : "region"),
          "");
    } else if (found == nodes.size()) {
      check.pass(
          Report.count(found, "Node")
              + ", each with its server"
              + (foreign == 0 ? "" : ", and %d of another provider".formatted(foreign)));
    }
  }
}
