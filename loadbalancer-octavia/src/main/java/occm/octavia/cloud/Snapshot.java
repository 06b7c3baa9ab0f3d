package occm.octavia.cloud;

import static java.util.stream.Collectors.toMap;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import occm.octavia.model.ObservedPool;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Pool;

/** The whole project, from a few lists. It may be a minute old, so no write is based on it. */
public record Snapshot(
    List<LoadBalancer> loadBalancers,
    List<Listener> listeners,
    List<Pool> pools,
    Map<String, Monitor> monitors,
    List<FloatingIp> floatingIps,
    List<SecurityGroup> groups,
    Function<Pool, List<Member>> members)
    implements CloudReads {
  /** Reads a pool's members when they are first needed. */
  public static Snapshot take(Cloud cloud) {
    var read = new ConcurrentHashMap<Pool, List<Member>>();
    return take(cloud, pool -> read.computeIfAbsent(pool, cloud.octavia()::members));
  }

  public static Snapshot take(Cloud cloud, Function<Pool, List<Member>> members) {
    var octavia = cloud.octavia();
    var loadBalancers = octavia.loadBalancers(Map.of());
    var listeners = octavia.listeners(Map.of());
    var pools = octavia.pools(Map.of());
    boolean monitored = pools.stream().anyMatch(pool -> !pool.healthmonitorId().isEmpty());
    var monitors =
        (monitored ? octavia.monitors() : List.<Monitor>of())
            .stream().collect(toMap(Monitor::id, monitor -> monitor, (same, _) -> same));
    return new Snapshot(
        loadBalancers,
        listeners,
        pools,
        monitors,
        cloud.allFloatingIps(),
        cloud.allSecurityGroups(),
        members);
  }

  @Override
  public Optional<LoadBalancer> loadBalancer(String id) {
    return loadBalancers.stream().filter(found -> found.id().equals(id)).findFirst();
  }

  @Override
  public List<LoadBalancer> taggedWithAny(List<String> tags) {
    return loadBalancers.stream()
        .filter(found -> !Collections.disjoint(found.tags(), tags))
        .toList();
  }

  @Override
  public List<LoadBalancer> named(String name) {
    return loadBalancers.stream().filter(found -> found.name().equals(name)).toList();
  }

  @Override
  public List<Listener> listenersOf(String loadBalancerId) {
    return listeners;
  }

  @Override
  public List<Pool> poolsOf(String loadBalancerId) {
    return pools;
  }

  @Override
  public ObservedPool withChildren(Pool pool) {
    var monitor = Optional.ofNullable(monitors.get(pool.healthmonitorId()));
    return new ObservedPool(pool, members.apply(pool), monitor);
  }

  @Override
  public List<SecurityGroup> groupsNamed(String name) {
    return groups.stream().filter(group -> group.name().equals(name)).toList();
  }
}
