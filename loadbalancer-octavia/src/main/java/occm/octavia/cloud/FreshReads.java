package occm.octavia.cloud;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.octavia.model.ObservedLoadBalancer;
import occm.octavia.model.ObservedPool;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Reference;

/** Asks the cloud each time, for no more than one Service needs. */
public record FreshReads(Cloud cloud) implements CloudReads {
  @Override
  public Optional<LoadBalancer> loadBalancer(String id) {
    return cloud.octavia().loadBalancer(id);
  }

  @Override
  public List<LoadBalancer> taggedWithAny(List<String> tags) {
    return cloud.octavia().loadBalancers(Map.of("tags-any", String.join(",", tags))).stream()
        .filter(found -> !Collections.disjoint(found.tags(), tags))
        .toList();
  }

  @Override
  public List<LoadBalancer> named(String name) {
    // Octavia's own comparison ignores case.
    return cloud.octavia().loadBalancers(Map.of("name", name)).stream()
        .filter(found -> found.name().equals(name))
        .toList();
  }

  @Override
  public ObservedLoadBalancer withChildren(LoadBalancer loadBalancer) {
    var octavia = cloud.octavia();
    var filter = Map.of("loadbalancer_id", loadBalancer.id());
    var parent = new Reference(loadBalancer.id());
    var listeners =
        octavia.listeners(filter).stream()
            .filter(listener -> listener.loadbalancers().contains(parent))
            .toList();
    var pools =
        octavia.pools(filter).stream()
            .filter(pool -> pool.loadbalancers().contains(parent))
            .map(
                pool ->
                    new ObservedPool(
                        pool,
                        octavia.members(pool),
                        pool.healthmonitorId().isEmpty()
                            ? Optional.empty()
                            : octavia.monitor(pool.healthmonitorId())))
            .toList();
    return new ObservedLoadBalancer(loadBalancer, listeners, pools);
  }

  @Override
  public List<FloatingIp> floatingIps() {
    return cloud.allFloatingIps();
  }

  @Override
  public List<SecurityGroup> groupsNamed(String name) {
    return cloud.hasSecurityGroups()
        ? cloud.groups().named(name).stream().filter(group -> group.name().equals(name)).toList()
        : List.of();
  }
}
