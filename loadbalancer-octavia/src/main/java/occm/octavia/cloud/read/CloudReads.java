package occm.octavia.cloud.read;

import java.util.List;
import java.util.Optional;
import occm.octavia.model.observed.ObservedLoadBalancer;
import occm.octavia.model.observed.ObservedPool;
import occm.openstack.barbican.Barbican;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Pool;

/** Where an observation comes from: the cloud now, a snapshot of the project, or a cache. */
public interface CloudReads {
  Optional<LoadBalancer> loadBalancer(String id);

  List<LoadBalancer> taggedWithAny(List<String> tags);

  List<LoadBalancer> named(String name);

  List<Listener> listenersOn(LoadBalancer root);

  List<Pool> poolsOn(LoadBalancer root);

  List<Member> membersOf(Pool pool, LoadBalancer root);

  Optional<Monitor> monitorOf(Pool pool, LoadBalancer root);

  default ObservedPool withChildren(Pool pool, LoadBalancer root) {
    return new ObservedPool(pool, membersOf(pool, root), monitorOf(pool, root));
  }

  default ObservedLoadBalancer withChildren(LoadBalancer root) {
    return new ObservedLoadBalancer(
        root,
        listenersOn(root),
        poolsOn(root).stream().map(pool -> withChildren(pool, root)).toList());
  }

  /** The floating IPs that match any of the values. */
  List<FloatingIp> floatingIps(FloatingIps.Filter filter, List<String> values);

  List<SecurityGroup> groups();

  List<SecurityGroup> groupsNamed(String name);

  /** The groups of any Service that are known without a call. */
  List<SecurityGroup> groupsAtHand();

  /** The prefix is one owner's. */
  Barbican.Listing certificates(String prefix);
}
