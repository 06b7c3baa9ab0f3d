package occm.app.command.adopt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import occm.app.command.access.Connections;
import occm.app.command.access.RegionConnection;
import occm.app.command.access.RegionFailures;
import occm.app.command.plan.ServicePreviews;
import occm.core.problem.Problem;
import occm.octavia.cloud.read.Snapshot;
import occm.octavia.inspect.Adoption;
import occm.octavia.reconcile.PlanLoader;
import occm.octavia.service.ServedClasses;

/**
 * What the controller's planners found when they were asked about every Service.
 *
 * @param errors why some regions or Services were not searched
 */
record CandidateSearch(List<Candidate> candidates, List<Problem> errors) {
  /** Reads the cluster and the cloud afresh. */
  static CandidateSearch run(Connections connections) {
    var classes = ServedClasses.read(connections.config());
    var cluster = connections.listClusterForAllRegions();
    var failures = new RegionFailures();
    if (connections.nodeRegions().several()) {
      connections
          .regions()
          .forEach(region -> failures.attempt(region, () -> region.requireOwn(cluster)));
    }
    var loaders = new HashMap<RegionConnection, PlanLoader>();
    var previews =
        new ServicePreviews(
            connections,
            cluster,
            region ->
                loaders.computeIfAbsent(
                    region,
                    _ -> new PlanLoader(region.clients(), Snapshot.take(region.clients()))));
    var candidates = new ArrayList<Candidate>();
    var errors = new ArrayList<Problem>();
    for (var service : cluster.services().stream().filter(classes::serves).toList()) {
      for (var preview : previews.of(service, failures).stream().toList()) {
        if (preview.dryRun().isEmpty()) {
          preview
              .errors()
              .forEach(
                  error ->
                      errors.add(
                          new Problem(
                              error.reason(),
                              "Service " + service.name() + ": " + error.cause(),
                              error.fix())));
          continue;
        }
        var region = preview.region().orElseThrow();
        failures
            .attempt(
                region,
                () -> Adoption.find(preview.dryRun().orElseThrow().plan(), region.planLoader()))
            .orElse(List.of())
            .forEach(
                found ->
                    candidates.add(new Candidate(service.name(), service.uid(), region, found)));
      }
    }
    errors.addAll(failures.byRegion().values());
    return new CandidateSearch(candidates, errors);
  }
}
