package occm.octavia.cloud.read;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.read.Snapshot.Part;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps.Filter;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Pool;

/**
 * A snapshot of a project in which others have too much to list. The missing parts are read Service
 * by Service, so that the cost follows the size of the cluster and not that of the project.
 *
 * @param taggedFloatingIps the cluster's floating IPs, if the project has too many to list
 */
public record PartialSnapshot(
    Snapshot listed, Set<Part> tooLarge, List<FloatingIp> taggedFloatingIps, FreshReads fresh)
    implements CloudReads {
  /** Does not try to list the parts that are {@code knownTooLarge}. */
  public static PartialSnapshot take(
      Cloud cloud, int most, Set<Part> knownTooLarge, String clusterTag) {

    var tooLarge = new HashSet<>(knownTooLarge);
    var listed = Snapshot.take(cloud, cloud.octavia()::members, most, tooLarge);
    var fresh = new FreshReads(cloud);
    var tags = tooLarge.contains(Part.FLOATING_IPS) ? List.of(clusterTag) : List.<String>of();
    return new PartialSnapshot(
        listed, Set.copyOf(tooLarge), fresh.floatingIps(Filter.TAG, tags), fresh);
  }

  @Override
  public Optional<LoadBalancer> loadBalancer(String id) {
    return source(Part.OCTAVIA).loadBalancer(id);
  }

  @Override
  public List<LoadBalancer> taggedWithAny(List<String> tags) {
    return source(Part.OCTAVIA).taggedWithAny(tags);
  }

  @Override
  public List<LoadBalancer> named(String name) {
    return source(Part.OCTAVIA).named(name);
  }

  @Override
  public List<Listener> listenersOn(LoadBalancer root) {
    return source(Part.OCTAVIA).listenersOn(root);
  }

  @Override
  public List<Pool> poolsOn(LoadBalancer root) {
    return source(Part.OCTAVIA).poolsOn(root);
  }

  @Override
  public List<Member> membersOf(Pool pool, LoadBalancer root) {
    return fresh.membersOf(pool, root);
  }

  @Override
  public Optional<Monitor> monitorOf(Pool pool, LoadBalancer root) {
    return source(Part.OCTAVIA).monitorOf(pool, root);
  }

  @Override
  public List<FloatingIp> floatingIps(Filter filter, List<String> values) {
    // A floating IP with a Service's tag has its cluster's too.
    return filter == Filter.TAG && tooLarge.contains(Part.FLOATING_IPS)
        ? taggedFloatingIps.stream().filter(ip -> filter.matches(ip, values)).toList()
        : source(Part.FLOATING_IPS).floatingIps(filter, values);
  }

  @Override
  public List<SecurityGroup> groups() {
    return source(Part.GROUPS).groups();
  }

  @Override
  public List<SecurityGroup> groupsNamed(String name) {
    return source(Part.GROUPS).groupsNamed(name);
  }

  @Override
  public List<SecurityGroup> groupsAtHand() {
    return listed.groups();
  }

  private CloudReads source(Part part) {
    return tooLarge.contains(part) ? fresh : listed;
  }
}
