package occm.octavia.inspect;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.model.ClusterView;
import occm.core.model.Service;
import occm.core.safety.Mode;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.read.Snapshot;
import occm.octavia.model.stored.StoredCertificate;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.FloatingIpClaim;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.reconcile.PlanLoader;
import occm.octavia.service.ServiceRequests;
import occm.openstack.config.CloudConfig;

/** Looks for one cluster's orphans. Each search reads both sides afresh, or throws. */
public record OrphanSearch(
    String clusterName, CloudConfig config, String region, Cloud cloud, Scope scope) {
  /** What one search found, and the snapshot that it came from. */
  public record Result(String clusterTag, List<Orphan> orphans, Snapshot project) {}

  public Result run() {
    var vipPorts = cloud.ports().ofOctavia();
    var copies = OrphanCertificates.read(cloud, StoredCertificate.PREFIX);
    var project = Snapshot.take(cloud);
    // The Services come last, so that nothing in the snapshot is newer than they are.
    var evidence =
        switch (scope) {
          case Scope.Departed(var id) -> ClusterEvidence.byTagsAlone(clusterName, id, List.of());
          case Scope.Live(var list, var tearingDown) ->
              evidenceOf(list.get(), tearingDown, project);
        };
    var orphans = OrphanFinder.find(project, vipPorts, evidence);
    var certificates = new OrphanCertificates(project, evidence).find(copies, orphans);
    return new Result(
        Tags.CLUSTER_PREFIX + evidence.clusterId(),
        Stream.concat(orphans.stream(), certificates.stream()).toList(),
        project);
  }

  private ClusterEvidence evidenceOf(ClusterView cluster, boolean tearingDown, Snapshot project) {
    var requests = new ServiceRequests(clusterName, config, cluster, () -> region);
    var classes = requests.classes();
    Predicate<Service> isOurs =
        service -> classes.needsController(service) || classes.noLongerServed(service).isPresent();
    var proved = new HashMap<String, String>();
    var keptIds = new HashSet<String>();
    for (var service : cluster.services()) {
      if (tearingDown && isOurs.test(service)) {
        var plan = new PlanLoader(cloud, project).plan(requests.toRemove(service, Mode.REPAIR));
        addResources(plan.input(), proved, keptIds);
      }
    }
    var nodes = requests.endpoints().all();
    var evidence =
        new ClusterEvidence.MemberEvidence(project, nodes, cloud.portIndex().covering(nodes));
    // The resources of another controller's Service stay even in a teardown.
    Predicate<Service> isAnothers =
        service ->
            !isOurs.test(service) && (service.hasFinalizer() || classes.isOfAnotherClass(service));
    var wanting =
        cluster.services().stream().filter(one -> !tearingDown || isAnothers.test(one)).toList();
    return new ClusterEvidence(
        clusterName,
        requests.clusterId(),
        new ReferencedResources(clusterName, requests.clusterId(), wanting),
        Optional.of(evidence),
        proved,
        keptIds);
  }

  private static void addResources(
      PlanInput input, Map<String, String> proved, Set<String> keptIds) {
    var whose = "it belongs to Service " + input.owner().path();

    for (var claim : input.claims().all()) {
      claim.listeners().forEach(listener -> proved.put(listener.id(), whose));
      if (claim.isHost()) {
        proved.put(claim.id(), whose + ": " + claim.evidence().orElseThrow().clause());

        if (input.request().options().deletionProtection()) {
          keptIds.add(claim.id());
        }
      }
    }
    input.observed().groups().forEach(group -> proved.put(group.id(), whose));
    for (var claim : input.floatingIps().all()) {
      if (claim.role() == FloatingIpClaim.Role.OWN) {
        proved.put(claim.ip().id(), whose);
        if (claim.keep()) {
          keptIds.add(claim.ip().id());
        }
      }
    }
  }
}
