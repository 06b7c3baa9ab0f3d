package occm.octavia.inspect;

import static java.util.Comparator.comparing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.read.Snapshot;
import occm.octavia.model.stored.StoredCertificate;
import occm.openstack.network.PortChange;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia;

/** Deletes orphans, each only after a new search has come to the same verdict. */
public record OrphanSweep(OrphanSearch search, Cloud cloud, Timekeeper time) {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** Returns, by ID, why some were not deleted. The others have gone. */
  public Map<String, String> delete(List<Orphan> chosen, Consumer<Orphan> onTurn)
      throws InterruptedException {
    var left = new HashMap<String, String>();
    var leaving = new ArrayList<String>();
    for (var orphan : chosen.stream().sorted(comparing(Orphan::kind)).toList()) {
      onTurn.accept(orphan);
      try {
        var now = search.run();
        if (now.orphans().stream().anyMatch(fresh -> stillAllows(orphan, fresh))) {
          remove(orphan, now.project());
          if (orphan.kind() == Orphan.Kind.LOAD_BALANCER) {
            leaving.add(orphan.id());
          } else if (orphan.kind() == Orphan.Kind.LISTENER
              && exists(orphan, Snapshot.take(cloud))) {
            left.put(orphan.id(), "Octavia took the request, but the listener is still there.");
          }
        } else if (exists(orphan, now.project())) {
          left.put(orphan.id(), "A second look showed that it may be wanted.");
        }
      } catch (ProblemException failure) {
        left.put(orphan.id(), failure.problem().message());
      }
    }
    var deadline = time.elapsed().plus(PATIENCE);
    for (var id : leaving) {
      awaitGone(id, deadline).ifPresent(why -> left.put(id, why));
    }
    return left;
  }

  private static boolean stillAllows(Orphan chosen, Orphan fresh) {
    return fresh.id().equals(chosen.id())
        && (fresh.verdict() == chosen.verdict() || fresh.verdict() == Orphan.Verdict.PROVED);
  }

  private void remove(Orphan orphan, Snapshot project) throws InterruptedException {
    switch (orphan.kind()) {
      case ROUTE -> throw new IllegalArgumentException(orphan.id());
      case LISTENER -> remove(listener(orphan, project).orElseThrow());
      case LOAD_BALANCER -> cloud.octavia().deleteWithChildren(orphan.id());
      case FLOATING_IP -> cloud.floatingIps().delete(orphan.id());
      case PORT -> cloud.ports().delete(orphan.id());
      case CERTIFICATE -> {
        var user = OrphanCertificates.usersOf(orphan.id(), project).findFirst();
        if (user.isPresent()) {
          throw new ProblemException(
              Reason.CERTIFICATE_MISSING,
              "Load balancer %s uses it, and would take no change without it."
                  .formatted(user.get()),
              "Delete that first, or give it another certificate.");
        }
        cloud.barbican().delete(orphan.id());
      }
      case SECURITY_GROUP -> {
        var ports = cloud.ports().inSecurityGroup(orphan.id());
        cloud.portEditor().apply(ports, new PortChange.RemoveGroup(orphan.id()));
        cloud.groups().delete(orphan.id());
      }
    }
  }

  /** The pool goes first, since a later search would not find a pool without its listener. */
  private void remove(Listener listener) throws InterruptedException {
    var loadBalancerId = listener.loadbalancers().getFirst().id();
    var deadline = time.elapsed().plus(PATIENCE);
    cloud.awaitSettled(loadBalancerId, deadline);
    if (!listener.defaultPoolId().isEmpty()) {
      cloud.octavia().delete(Octavia.Kind.POOL, listener.defaultPoolId());
      cloud.awaitSettled(loadBalancerId, deadline);
    }
    cloud.octavia().delete(Octavia.Kind.LISTENER, listener.id());
    cloud.awaitSettled(loadBalancerId, deadline);
  }

  private static Optional<Listener> listener(Orphan orphan, Snapshot project) {
    return project.listeners().stream().filter(one -> one.id().equals(orphan.id())).findFirst();
  }

  private boolean exists(Orphan orphan, Snapshot project) {
    return switch (orphan.kind()) {
      case ROUTE -> throw new IllegalArgumentException(orphan.id());
      case LISTENER -> listener(orphan, project).isPresent();
      case LOAD_BALANCER -> project.loadBalancer(orphan.id()).isPresent();
      case FLOATING_IP ->
          project.floatingIps().stream().anyMatch(ip -> ip.id().equals(orphan.id()));
      case SECURITY_GROUP ->
          project.groups().stream().anyMatch(group -> group.id().equals(orphan.id()));
      case PORT -> cloud.ports().find(orphan.id()).isPresent();
      case CERTIFICATE ->
          OrphanCertificates.read(cloud, StoredCertificate.PREFIX).stream()
              .anyMatch(one -> one.id().equals(orphan.id()));
    };
  }

  /** Whoever tears a cluster down deletes its network next, which the VIP would block. */
  private Optional<String> awaitGone(String loadBalancerId, Duration deadline)
      throws InterruptedException {
    try {
      var status =
          cloud.awaitSettled(loadBalancerId, deadline).map(LoadBalancer::provisioningStatus);
      return status.map("Octavia took the request, but it is still in %s."::formatted);
    } catch (ProblemException failure) {
      return Optional.of(failure.problem().message());
    }
  }
}
