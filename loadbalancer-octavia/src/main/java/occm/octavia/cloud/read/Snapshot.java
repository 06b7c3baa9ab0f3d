package occm.octavia.cloud.read;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import occm.octavia.cloud.Cloud;
import occm.octavia.model.stored.StoredCertificate;
import occm.openstack.barbican.Barbican;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps.Filter;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Octavia.Kind;
import occm.openstack.octavia.Pool;
import occm.openstack.octavia.Provisioned;
import occm.openstack.octavia.Reference;

/**
 * The project, from a few lists. No write relies on a snapshot, since it may be a minute old. A
 * part in which others have too much to list is read Service by Service, so that the cost follows
 * the size of the cluster and not that of the project.
 *
 * @param floatingIps only the cluster's, if the project has too many to list
 */
public record Snapshot(
    List<LoadBalancer> loadBalancers,
    List<Listener> listeners,
    List<Pool> pools,
    Map<String, Monitor> monitors,
    List<FloatingIp> floatingIps,
    List<SecurityGroup> groupsAtHand,
    Function<Pool, List<Member>> members,
    Set<Part> tooLarge,
    Map<String, Barbican.Listing> certificatesByCluster,
    FreshReads fresh)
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
        Set.of(),
        "");
  }

  /** Leaves out the parts that are {@code knownTooLarge}, or have over {@code most} items. */
  public static Snapshot take(
      Cloud cloud,
      Function<Pool, List<Member>> members,
      int most,
      Set<Part> knownTooLarge,
      String clusterTag) {
    var tooLarge = new HashSet<>(knownTooLarge);
    class Lists {
      <T> List<T> of(Part part, boolean exists, Supplier<Optional<List<T>>> read) {
        var items = !exists || tooLarge.contains(part) ? Optional.of(List.<T>of()) : read.get();
        items.ifPresentOrElse(_ -> {}, () -> tooLarge.add(part));
        return items.orElse(List.of());
      }

      <T extends Provisioned> List<T> of(Kind kind, Class<T> type, boolean exists) {
        return of(Part.OCTAVIA, exists, () -> cloud.octavia().ofProject(kind, type, most));
      }
    }
    var lists = new Lists();
    var fresh = new FreshReads(cloud);
    var loadBalancers = lists.of(Kind.LOAD_BALANCER, LoadBalancer.class, true);
    var listeners = lists.of(Kind.LISTENER, Listener.class, true);
    var pools = lists.of(Kind.POOL, Pool.class, true);
    boolean monitored = pools.stream().anyMatch(pool -> !pool.healthmonitorId().isEmpty());
    var monitors = new HashMap<String, Monitor>();
    lists.of(Kind.MONITOR, Monitor.class, monitored).forEach(one -> monitors.put(one.id(), one));
    var ips =
        lists.of(
            Part.FLOATING_IPS, cloud.hasFloatingIps(), () -> cloud.floatingIps().ofProject(most));
    var groups =
        lists.of(Part.GROUPS, cloud.hasSecurityGroups(), () -> cloud.groups().ofProject(most));
    if (tooLarge.contains(Part.FLOATING_IPS)) {
      ips = fresh.floatingIps(Filter.TAG, List.of(clusterTag));
    }
    return new Snapshot(
        loadBalancers,
        listeners,
        pools,
        monitors,
        ips,
        groups,
        members,
        tooLarge,
        new ConcurrentHashMap<>(),
        fresh);
  }

  @Override
  public List<FloatingIp> floatingIps(Filter filter, List<String> values) {
    // A floating IP with a Service's tag has its cluster's too.
    return filter != Filter.TAG && tooLarge.contains(Part.FLOATING_IPS)
        ? fresh.floatingIps(filter, values)
        : floatingIps.stream().filter(ip -> filter.matches(ip, values)).toList();
  }

  @Override
  public Optional<LoadBalancer> loadBalancer(String id) {
    return tooLarge.contains(Part.OCTAVIA)
        ? fresh.loadBalancer(id)
        : loadBalancers.stream().filter(found -> found.id().equals(id)).findFirst();
  }

  @Override
  public List<LoadBalancer> taggedWithAny(List<String> tags) {
    return pick(
        loadBalancers,
        found -> !Collections.disjoint(found.tags(), tags),
        () -> fresh.taggedWithAny(tags));
  }

  @Override
  public List<LoadBalancer> named(String name) {
    return pick(loadBalancers, found -> found.name().equals(name), () -> fresh.named(name));
  }

  @Override
  public List<Listener> listenersOn(LoadBalancer root) {
    var parent = new Reference(root.id());
    return pick(
        listeners, one -> one.loadbalancers().contains(parent), () -> fresh.listenersOn(root));
  }

  @Override
  public List<Pool> poolsOn(LoadBalancer root) {
    var parent = new Reference(root.id());
    return pick(pools, one -> one.loadbalancers().contains(parent), () -> fresh.poolsOn(root));
  }

  @Override
  public List<Member> membersOf(Pool pool, LoadBalancer root) {
    return members.apply(pool);
  }

  @Override
  public Optional<Monitor> monitorOf(Pool pool, LoadBalancer root) {
    return tooLarge.contains(Part.OCTAVIA)
        ? fresh.monitorOf(pool, root)
        : Optional.ofNullable(monitors.get(pool.healthmonitorId()));
  }

  @Override
  public List<SecurityGroup> groups() {
    return tooLarge.contains(Part.GROUPS) ? fresh.groups() : groupsAtHand;
  }

  @Override
  public List<SecurityGroup> groupsNamed(String name) {
    return tooLarge.contains(Part.GROUPS)
        ? fresh.groupsNamed(name)
        : groupsAtHand.stream().filter(group -> group.name().equals(name)).toList();
  }

  /** One list of the cluster's, made when first needed, serves all its Services. */
  @Override
  public Barbican.Listing certificates(String prefix) {
    var cluster = StoredCertificate.prefixOfCluster(prefix.split("_", -1)[1]);
    return certificatesByCluster.computeIfAbsent(cluster, fresh::certificates).startingWith(prefix);
  }

  private <T> List<T> pick(List<T> listed, Predicate<T> wanted, Supplier<List<T>> unlisted) {
    return tooLarge.contains(Part.OCTAVIA)
        ? unlisted.get()
        : listed.stream().filter(wanted).toList();
  }
}
