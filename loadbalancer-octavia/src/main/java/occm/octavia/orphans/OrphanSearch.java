package occm.octavia.orphans;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.core.model.ClusterView;
import occm.core.model.Service;
import occm.core.time.Timekeeper;
import occm.octavia.assess.Assessor;
import occm.octavia.naming.Tags;
import occm.octavia.observed.Cloud;
import occm.octavia.observed.Snapshot;
import occm.octavia.plan.PlanInput;
import occm.openstack.config.CloudConfig;

/** Looks for one cluster's orphans. Each search reads both sides afresh, or throws. */
public final class OrphanSearch {
  /** What one search found, and the reading that it came from. */
  public record Result(String clusterTag, List<Orphan> orphans, Snapshot project) {}

  private final String clusterName;
  private final CloudConfig config;
  private final Cloud cloud;
  private final Scope scope;
  private final Timekeeper time;

  public OrphanSearch(
      String clusterName, CloudConfig config, Cloud cloud, Scope scope, Timekeeper time) {
    this.clusterName = clusterName;
    this.config = config;
    this.cloud = cloud;
    this.scope = scope;
    this.time = time;
  }

  public Result run() {
    var vipPorts = cloud.ports().ofOctavia();
    var project = Snapshot.take(cloud);
    // The Services come last, so that nothing in the snapshot is newer than they are.
    var standpoint =
        switch (scope) {
          case Scope.Departed(var id) -> ClusterEvidence.byTagsAlone(clusterName, id, List.of());
          case Scope.Live(var list, var tearingDown) ->
              standpoint(list.get(), tearingDown, project);
        };
    return new Result(
        Tags.CLUSTER_PREFIX + standpoint.clusterId(),
        OrphanFinder.find(project, vipPorts, standpoint),
        project);
  }

  private ClusterEvidence standpoint(ClusterView cluster, boolean tearingDown, Snapshot project) {
    var assessor = new Assessor(clusterName, config, cluster, cloud, time);
    var vouchedFor = new HashMap<String, String>();
    var keptIds = new HashSet<String>();
    if (tearingDown) {
      cluster.services().stream()
          .filter(Service::needsController)
          .forEach(
              service ->
                  vouch(
                      assessor.toRemove(assessor.subject(service), project).situation(),
                      vouchedFor,
                      keptIds));
    }
    var evidence =
        new ClusterEvidence.MemberEvidence(
            project, cluster.nodes(), cloud.portIndex().covering(cluster.nodes()));
    // Another controller's Services, which have a class, keep their claims to the end.
    var wanting =
        cluster.services().stream()
            .filter(service -> !tearingDown || !service.spec().loadBalancerClass().isEmpty())
            .toList();
    return new ClusterEvidence(
        clusterName,
        assessor.clusterId(),
        new ReferencedResources(clusterName, assessor.clusterId(), wanting),
        Optional.of(evidence),
        vouchedFor,
        keptIds);
  }

  private static void vouch(
      PlanInput situation, Map<String, String> vouchedFor, Set<String> keptIds) {
    var whose = "it belongs to Service " + situation.subject().service().name();
    var vipPorts = new ArrayList<>(List.of(""));
    for (var claim : situation.claims().all()) {
      claim.listeners().forEach(listener -> vouchedFor.put(listener.id(), whose));
      if (claim.isOwner()) {
        vouchedFor.put(claim.id(), whose + ": " + claim.evidence().orElseThrow().clause());
        vipPorts.add(claim.loadBalancer().vipPortId());
      }
    }
    situation.observed().groups().forEach(group -> vouchedFor.put(group.id(), whose));
    for (var ip : situation.observed().floatingIps()) {
      if (vipPorts.stream().anyMatch(port -> situation.ownership().owns(ip, port))) {
        vouchedFor.put(ip.id(), whose);
        if (situation.ownership().isToBeKept(ip)) {
          keptIds.add(ip.id());
        }
      }
    }
  }
}
