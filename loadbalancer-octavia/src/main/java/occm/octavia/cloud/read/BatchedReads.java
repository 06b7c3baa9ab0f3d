package occm.octavia.cloud.read;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps;
import occm.openstack.network.Port;
import occm.openstack.network.Ports;
import occm.openstack.network.SecurityGroup;
import occm.openstack.network.SecurityGroups;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia;

/** The list calls that concurrent reconciles share. */
public final class BatchedReads {
  final BatchedRead<LoadBalancer> loadBalancersByTag;
  final BatchedRead<SecurityGroup> groupsByName;
  public final BatchedRead<Port> portsByGroup;
  private final Map<FloatingIps.Filter, BatchedRead<FloatingIp>> floatingIps =
      new EnumMap<>(FloatingIps.Filter.class);

  public BatchedReads(Octavia octavia, SecurityGroups groups, FloatingIps ips, Ports ports) {
    loadBalancersByTag =
        new BatchedRead<>(
            tags -> octavia.loadBalancers(Map.of("tags-any", String.join(",", tags))));
    groupsByName = new BatchedRead<>(groups::named);
    portsByGroup = new BatchedRead<>(ports::inSecurityGroups);
    for (var filter : FloatingIps.Filter.values()) {
      floatingIps.put(filter, new BatchedRead<>(values -> ips.matching(filter, values)));
    }
  }

  BatchedRead<FloatingIp> floatingIpsBy(FloatingIps.Filter filter) {
    return requireNonNull(floatingIps.get(filter));
  }
}
