package occm.octavia.region;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.model.ClusterView;
import occm.core.model.Service;
import occm.core.problem.ProblemException;
import occm.core.safety.Mode;
import occm.core.safety.ProjectCheck;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.read.FreshReads;
import occm.octavia.reconcile.PlanLoader;
import occm.octavia.service.ServiceRequests;
import occm.openstack.regions.FilteredCluster;
import occm.openstack.regions.RegionCluster;

/** Answers the region planner's questions about one region, from fresh reads. */
public record RegionReader(
    String name, ServiceRequests requests, Cloud cloud, ProjectCheck project) {
  /** The cluster without the Services whose load balancers are known to be in another region. */
  public static ClusterView viewOf(RegionCluster region) {
    var names = region.regions().names();
    var own = region.cloud().region();
    Predicate<Service> mayBeHere =
        service ->
            ServiceRequests.savedOn(service)
                .region()
                .map(saved -> RegionPlanner.orGlobal(saved.name(), names).equals(own))
                .orElse(true);
    return region.regions().several()
        ? new FilteredCluster(region.served(), _ -> true, mayBeHere)
        : region.served();
  }

  RegionPlanner.Presence find(Service service) {
    try {
      var claims = loader().plan(requests.toRemove(service, Mode.REPAIR)).input().claims();
      var held =
          Stream.concat(claims.target().stream(), claims.all().stream())
              .filter(claim -> claim.isHost() || !claim.listeners().isEmpty())
              .findFirst();
      if (held.isPresent()) {
        return new RegionPlanner.Presence.Found(held.get().id());
      }
      // With the credentials of another project, everything would look absent.
      project.requireOwnProject();
      return new RegionPlanner.Presence.Absent();
    } catch (ProblemException failure) {
      return new RegionPlanner.Presence.Unreachable(failure.problem());
    }
  }

  RegionPlanner.Trial tryOut(Service service, Mode mode) {
    var request = requests.of(service, mode);
    try {
      project.requireOwnProject();
      return new RegionPlanner.Trial(loader().plan(request).errors(), request.inputs().mode());
    } catch (ProblemException failure) {
      return new RegionPlanner.Trial(List.of(failure.problem()), request.inputs().mode());
    }
  }

  private PlanLoader loader() {
    return new PlanLoader(cloud, new FreshReads(cloud));
  }
}
