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
import occm.core.time.Timekeeper;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.Snapshot;
import occm.openstack.network.PortChange;
import occm.openstack.octavia.LoadBalancer;

/** Deletes orphans, each only after a new search has come to the same verdict. */
public record OrphanSweep(OrphanSearch search, Cloud cloud, Timekeeper time) {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final Duration POLL = Duration.ofSeconds(1);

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
          remove(orphan);
          if (orphan.kind() == Orphan.Kind.LOAD_BALANCER) {
            leaving.add(orphan.id());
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

  private void remove(Orphan orphan) {
    switch (orphan.kind()) {
      case LOAD_BALANCER -> cloud.octavia().deleteWithChildren(orphan.id());
      case FLOATING_IP -> cloud.floatingIps().delete(orphan.id());
      case PORT -> cloud.ports().delete(orphan.id());
      case SECURITY_GROUP -> {
        cloud
            .portEditor()
            .apply(
                cloud.ports().inSecurityGroup(orphan.id()),
                new PortChange.RemoveGroup(orphan.id()));
        cloud.groups().delete(orphan.id());
      }
    }
  }

  private boolean exists(Orphan orphan, Snapshot project) {
    return switch (orphan.kind()) {
      case LOAD_BALANCER -> project.loadBalancer(orphan.id()).isPresent();
      case FLOATING_IP ->
          project.floatingIps().stream().anyMatch(ip -> ip.id().equals(orphan.id()));
      case SECURITY_GROUP ->
          project.groups().stream().anyMatch(group -> group.id().equals(orphan.id()));
      case PORT -> cloud.ports().find(orphan.id()).isPresent();
    };
  }

  /** Whoever tears a cluster down deletes its network next, which the VIP would block. */
  private Optional<String> awaitGone(String loadBalancerId, Duration deadline)
      throws InterruptedException {
    try {
      var found = cloud.octavia().loadBalancer(loadBalancerId);
      while (found.filter(LoadBalancer::isPending).isPresent()
          && time.elapsed().compareTo(deadline) < 0) {
        time.sleep(POLL);
        found = cloud.octavia().loadBalancer(loadBalancerId);
      }
      return found.map(
          root ->
              "Octavia took the request, but it is still in %s."
                  .formatted(root.provisioningStatus()));
    } catch (ProblemException failure) {
      return Optional.of(failure.problem().message());
    }
  }
}
