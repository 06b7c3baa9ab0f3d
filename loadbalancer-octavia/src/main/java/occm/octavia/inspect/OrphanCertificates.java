package occm.octavia.inspect;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.read.Snapshot;
import occm.octavia.model.observed.ObservedLoadBalancer;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.stored.StoredCertificate;
import occm.openstack.barbican.Certificate;
import occm.openstack.octavia.LoadBalancer;

/** Finds the copies of Secrets whose Services have gone. */
record OrphanCertificates(Snapshot project, ClusterEvidence cluster) {
  /** A cloud without Barbican, or a role without the right to it, has stored none. */
  static List<StoredCertificate> read(Cloud cloud, String prefix) {
    var listing = cloud.barbican().named(prefix);
    if (listing.access().state() == Certificate.State.UNREACHABLE) {
      throw new ProblemException(Reason.CERTIFICATE_UNAVAILABLE, listing.access().detail(), "");
    }
    return StoredCertificate.among(listing);
  }

  /** A copy may go with the {@code orphans} that use it. */
  List<Orphan> find(List<StoredCertificate> copies, List<Orphan> orphans) {
    var going =
        orphans.stream()
            .filter(one -> one.verdict() == Orphan.Verdict.PROVED)
            .map(Orphan::id)
            .toList();
    return copies.stream()
        .filter(
            copy ->
                copy.clusterId().equals(cluster.clusterId())
                    && !cluster.referenced().service(copy.ownerUid()))
        .map(
            copy -> {
              var user = usersOf(copy.id(), project).filter(id -> !going.contains(id)).findFirst();
              return new Orphan(
                  Orphan.Kind.CERTIFICATE,
                  copy.id(),
                  copy.use().name(),
                  user.isEmpty() ? Orphan.Verdict.PROVED : Orphan.Verdict.DOUBTFUL,
                  "its name holds this cluster's UID, and that of a Service which has gone"
                      + user.map(", but load balancer %s uses it"::formatted).orElse(""));
            })
        .toList();
  }

  /** The IDs of the load balancers that have the copy, and are not being deleted. */
  static Stream<String> usersOf(String id, Snapshot project) {
    return project.loadBalancers().stream()
        .filter(root -> !root.isBeingDeleted())
        .filter(
            root ->
                new ObservedLoadBalancer(
                        root,
                        project.listenersOn(root),
                        project.poolsOn(root).stream()
                            .map(pool -> new ObservedPool(pool, List.of(), Optional.empty()))
                            .toList())
                    .references()
                    .anyMatch(one -> one.endsWith(id)))
        .map(LoadBalancer::id);
  }
}
