package occm.octavia.cloud;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.core.problem.ProblemException;
import occm.openstack.network.VipPort;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the VIP ports that Octavia abandons. It makes a new load balancer's port before it checks
 * the rest of the request, and its refusal does not name the port.
 */
record AbandonedPorts(Cloud cloud) {
  private static final Logger LOG = LoggerFactory.getLogger(AbandonedPorts.class);

  /** How far the cloud's clock may be behind ours. */
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(10);

  /** The ports that were new before a create. Older ones are not listed: there may be thousands. */
  record Before(Optional<Instant> changedSince, Set<String> ids) {}

  Before beforeCreate(Instant now) {
    var since =
        Optional.of(now.minus(CLOCK_SKEW))
            .filter(_ -> cloud.extensions().has("standard-attr-timestamp"));
    return new Before(
        since, cloud.ports().ofOctavia(since).stream().map(VipPort::id).collect(toSet()));
  }

  /** The ports that have appeared since {@code before}, and whose load balancer does not exist. */
  List<String> since(Before before) {
    try {
      return cloud.ports().ofOctavia(before.changedSince()).stream()
          .filter(port -> !before.ids().contains(port.id()) && lacksLoadBalancer(port))
          .map(VipPort::id)
          .toList();
    } catch (ProblemException failure) {
      LOG.warn(
          "Could not look for a port that the refused load balancer left: {}",
          failure.getMessage());
      return List.of();
    }
  }

  boolean isAbandoned(String portId) {
    return cloud.ports().findVip(portId).filter(this::lacksLoadBalancer).isPresent();
  }

  private boolean lacksLoadBalancer(VipPort port) {
    return port.loadBalancerId().filter(id -> !cloud.octavia().exists(id)).isPresent();
  }
}
