package occm.octavia.cloud;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.problem.ProblemException;
import occm.openstack.network.VipPort;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the VIP ports that Octavia abandons. Octavia makes a new load balancer's port before it
 * checks the rest of the request, and its refusal does not name the port.
 */
public record AbandonedPorts(Cloud cloud) {
  private static final Logger LOG = LoggerFactory.getLogger(AbandonedPorts.class);
  private static final Duration LONGEST_CREATE = Duration.ofMinutes(2);

  /** The VIP ports created within the last {@code period} whose load balancer does not exist. */
  public Optional<List<String>> within(Duration period) {
    try {
      return Optional.of(at(cloud.time().instant().minus(period)));
    } catch (ProblemException failure) {
      LOG.warn(
          "Could not look for a port that the refused load balancer left: {}",
          failure.getMessage());
      return Optional.empty();
    }
  }

  /** The ports abandoned by a create whose response this process never saw. */
  List<String> at(Instant sent) {
    var age = Duration.between(sent, cloud.time().instant());
    var later =
        age.compareTo(LONGEST_CREATE) > 0
            ? cloud.ports().ofOctaviaWithin(age.minus(LONGEST_CREATE))
            : List.<VipPort>of();
    return cloud.ports().ofOctaviaWithin(age).stream()
        .filter(port -> !later.contains(port) && lacksLoadBalancer(port))
        .map(VipPort::id)
        .toList();
  }

  /** Anyone can list a port in the annotation, and another Service may use it through port-id. */
  boolean isAbandoned(String portId) {
    return cloud.ports().findVip(portId).filter(this::lacksLoadBalancer).isPresent()
        && cloud.octavia().loadBalancers(Map.of("vip_port_id", portId)).isEmpty();
  }

  private boolean lacksLoadBalancer(VipPort port) {
    return port.loadBalancerId().filter(id -> !cloud.octavia().exists(id)).isPresent();
  }
}
