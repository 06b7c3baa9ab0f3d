package occm.octavia.cloud.read;

import static java.util.stream.Collectors.toMap;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import occm.octavia.cloud.Cloud;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Octavia.Kind;
import occm.openstack.octavia.Pool;
import occm.openstack.octavia.Reference;

/** The whole project, from a few lists. No write relies on it, since it may be a minute old. */
public record Snapshot(
    List<LoadBalancer> loadBalancers,
    List<Listener> listeners,
    List<Pool> pools,
    Map<String, Monitor> monitors,
    List<FloatingIp> floatingIps,
    List<SecurityGroup> groups,
    Function<Pool, List<Member>> members)
    implements CloudReads {
  /** The lists that are made, or left out, together. */
  public enum Part {
    OCTAVIA,
    FLOATING_IPS,
    GROUPS
  }

  /** Lists the project whatever its size. Reads a pool's members when first needed. */
  public static Snapshot take(Cloud cloud) {
    var read = new ConcurrentHashMap<Pool, List<Member>>();
    return take(
        cloud,
        pool -> read.computeIfAbsent(pool, cloud.octavia()::members),
        Integer.MAX_VALUE,
        EnumSet.noneOf(Part.class));
  }

  /** Skips the {@code tooLarge} parts, and adds to that set any part over {@code most} items. */
  static Snapshot take(
      Cloud cloud, Function<Pool, List<Member>> members, int most, Set<Part> tooLarge) {
    var octavia = cloud.octavia();
    var loadBalancers =
        list(
            Part.OCTAVIA,
            tooLarge,
            () -> octavia.ofProject(Kind.LOAD_BALANCER, LoadBalancer.class, most));
    var listeners =
        list(Part.OCTAVIA, tooLarge, () -> octavia.ofProject(Kind.LISTENER, Listener.class, most));
    var pools = list(Part.OCTAVIA, tooLarge, () -> octavia.ofProject(Kind.POOL, Pool.class, most));
    var monitors =
        pools.stream().anyMatch(pool -> !pool.healthmonitorId().isEmpty())
            ? list(
                Part.OCTAVIA, tooLarge, () -> octavia.ofProject(Kind.MONITOR, Monitor.class, most))
            : List.<Monitor>of();
    return new Snapshot(
        loadBalancers,
        listeners,
        pools,
        monitors.stream().collect(toMap(Monitor::id, monitor -> monitor, (same, _) -> same)),
        cloud.hasFloatingIps()
            ? list(Part.FLOATING_IPS, tooLarge, () -> cloud.floatingIps().ofProject(most))
            : List.of(),
        cloud.hasSecurityGroups()
            ? list(Part.GROUPS, tooLarge, () -> cloud.groups().ofProject(most))
            : List.of(),
        members);
  }

  private static <T> List<T> list(Part part, Set<Part> tooLarge, Supplier<Optional<List<T>>> read) {
    var items = tooLarge.contains(part) ? Optional.<List<T>>empty() : read.get();
    if (items.isEmpty()) {
      tooLarge.add(part);
    }
    return items.orElse(List.of());
  }

  @Override
  public List<FloatingIp> floatingIps(FloatingIps.Filter filter, List<String> values) {
    return floatingIps.stream().filter(ip -> filter.matches(ip, values)).toList();
  }

  @Override
  public List<SecurityGroup> groupsAtHand() {
    return groups;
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
  public List<Listener> listenersOn(LoadBalancer root) {
    return listeners.stream()
        .filter(one -> one.loadbalancers().contains(new Reference(root.id())))
        .toList();
  }

  @Override
  public List<Pool> poolsOn(LoadBalancer root) {
    return pools.stream()
        .filter(one -> one.loadbalancers().contains(new Reference(root.id())))
        .toList();
  }

  @Override
  public List<Member> membersOf(Pool pool, LoadBalancer root) {
    return members.apply(pool);
  }

  @Override
  public Optional<Monitor> monitorOf(Pool pool, LoadBalancer root) {
    return Optional.ofNullable(monitors.get(pool.healthmonitorId()));
  }

  @Override
  public List<SecurityGroup> groupsNamed(String name) {
    return groups.stream().filter(group -> group.name().equals(name)).toList();
  }
}
