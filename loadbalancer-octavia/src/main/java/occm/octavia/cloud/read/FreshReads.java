package occm.octavia.cloud.read;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.octavia.cloud.Cloud;
import occm.openstack.barbican.Barbican;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Pool;
import occm.openstack.octavia.Reference;

/** Asks the cloud each time, for no more than one Service needs. */
public record FreshReads(Cloud cloud) implements CloudReads {

  @Override
  public Optional<LoadBalancer> loadBalancer(String id) {
    return cloud.octavia().loadBalancer(id);
  }

  @Override
  public List<LoadBalancer> taggedWithAny(List<String> tags) {
    return cloud.batched().loadBalancersByTag.get(tags).stream()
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
  public List<Listener> listenersOn(LoadBalancer root) {
    // An Octavia that lacks this filter lists every listener, and the same goes for pools.
    return cloud.octavia().listeners(Map.of("loadbalancer_id", root.id())).stream()
        .filter(one -> one.loadbalancers().contains(new Reference(root.id())))
        .toList();
  }

  @Override
  public List<Pool> poolsOn(LoadBalancer root) {
    return cloud.octavia().pools(Map.of("loadbalancer_id", root.id())).stream()
        .filter(one -> one.loadbalancers().contains(new Reference(root.id())))
        .toList();
  }

  @Override
  public List<Member> membersOf(Pool pool, LoadBalancer root) {
    return cloud.octavia().members(pool);
  }

  @Override
  public Optional<Monitor> monitorOf(Pool pool, LoadBalancer root) {
    return Optional.of(pool.healthmonitorId())
        .filter(id -> !id.isEmpty())
        .flatMap(cloud.octavia()::monitor);
  }

  @Override
  public List<FloatingIp> floatingIps(FloatingIps.Filter filter, List<String> values) {
    return values.isEmpty()
            || !cloud.hasFloatingIps()
            || (filter == FloatingIps.Filter.TAG && !cloud.hasTags())
        ? List.of()
        : cloud.batched().floatingIpsBy(filter).get(values).stream()
            .filter(ip -> filter.matches(ip, values))
            .toList();
  }

  @Override
  public List<SecurityGroup> groupsNamed(String name) {
    return cloud.hasSecurityGroups()
        ? cloud.batched().groupsByName.get(List.of(name)).stream()
            .filter(group -> group.name().equals(name))
            .toList()
        : List.of();
  }

  @Override
  public List<SecurityGroup> groups() {
    return cloud.allSecurityGroups();
  }

  @Override
  public List<SecurityGroup> groupsAtHand() {
    return List.of();
  }

  @Override
  public Barbican.Listing certificates(String prefix) {
    return cloud.barbican().named(prefix);
  }
}
