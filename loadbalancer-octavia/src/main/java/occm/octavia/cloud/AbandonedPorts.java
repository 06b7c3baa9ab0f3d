package occm.octavia.cloud;

import static java.util.stream.Collectors.toSet;

import java.util.List;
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

  /** Call it before a create. */
  Set<String> existing() {
    return cloud.ports().ofOctavia().stream().map(VipPort::id).collect(toSet());
  }

  /** The ports that have appeared since {@code before}, and whose load balancer does not exist. */
  List<String> since(Set<String> before) {
    try {
      return cloud.ports().ofOctavia().stream()
          .filter(port -> !before.contains(port.id()) && lacksLoadBalancer(port))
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
