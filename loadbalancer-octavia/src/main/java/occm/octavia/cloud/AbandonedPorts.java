package occm.octavia.cloud;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.Set;
import java.util.function.Supplier;
import occm.core.problem.ProblemException;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import occm.openstack.api.OpenStackException;
import occm.openstack.network.Port;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Octavia makes a VIP's port before it looks at the listeners and pools of a new load balancer, and
 * abandons the port if it then refuses one. Each retry would leak another, until the subnet is
 * full.
 */
final class AbandonedPorts {
  private static final Logger LOG = LoggerFactory.getLogger(AbandonedPorts.class);
  // In anyone's create the port appears before the load balancer, but never this long before.
  private static final Duration GRACE = Duration.ofMinutes(2);

  private final Cloud cloud;
  private final WorkQueue<String> suspects;

  AbandonedPorts(Cloud cloud, Scheduler scheduler) {
    this.cloud = cloud;
    this.suspects =
        scheduler.queue(
            "abandoned-vip-ports",
            1,
            new Backoff(Duration.ofSeconds(5), GRACE),
            this::deleteIfAbandoned);
  }

  /** Makes the create, and if Octavia refuses it, notes the ports that appeared meanwhile. */
  String around(Supplier<String> create) {
    var before = cloud.ports().ofOctavia().stream().map(Port::id).collect(toSet());
    try {
      return create.get();
    } catch (OpenStackException failure) {
      if (StepExecutor.isRefusal(failure) || failure.status() == 500) {
        noteNewPorts(before);
      }
      throw failure;
    }
  }

  private void noteNewPorts(Set<String> before) {
    try {
      cloud.ports().ofOctavia().stream()
          .map(Port::id)
          .filter(id -> !before.contains(id))
          .forEach(id -> suspects.addAfter(id, GRACE));
    } catch (ProblemException failure) {
      LOG.warn(
          "Could not look for a port that the refused load balancer left: {}",
          failure.getMessage());
    }
  }

  private Next deleteIfAbandoned(String portId) {
    try {
      var loadBalancerId = cloud.ports().find(portId).flatMap(Port::loadBalancerId);
      if (loadBalancerId.filter(id -> cloud.octavia().loadBalancer(id).isEmpty()).isPresent()) {
        cloud.ports().delete(portId);
        LOG.info("Deleted port {}, which Octavia left when it refused a load balancer.", portId);
      }
      return new Next.Done();
    } catch (ProblemException failure) {
      LOG.warn("Could not clear away port {}: {}", portId, failure.getMessage());
      return new Next.Retry();
    }
  }
}
