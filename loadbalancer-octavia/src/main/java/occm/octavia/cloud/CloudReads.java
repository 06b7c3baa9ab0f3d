package occm.octavia.cloud;

import java.util.List;
import java.util.Optional;
import occm.octavia.model.ObservedLoadBalancer;
import occm.octavia.model.ObservedPool;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Pool;
import occm.openstack.octavia.Reference;

/** Where an observation comes from: the cloud now, or a snapshot of the whole project. */
public interface CloudReads {
  Optional<LoadBalancer> loadBalancer(String id);

  List<LoadBalancer> taggedWithAny(List<String> tags);

  List<LoadBalancer> named(String name);

  /** These two may include those of other load balancers. */
  List<Listener> listenersOf(String loadBalancerId);

  List<Pool> poolsOf(String loadBalancerId);

  ObservedPool withChildren(Pool pool);

  default ObservedLoadBalancer withChildren(LoadBalancer root) {
    return new ObservedLoadBalancer(
        root, listenersOn(root), poolsOn(root).stream().map(this::withChildren).toList());
  }

  default List<Listener> listenersOn(LoadBalancer root) {
    return listenersOf(root.id()).stream()
        .filter(one -> one.loadbalancers().contains(new Reference(root.id())))
        .toList();
  }

  default List<Pool> poolsOn(LoadBalancer root) {
    return poolsOf(root.id()).stream()
        .filter(one -> one.loadbalancers().contains(new Reference(root.id())))
        .toList();
  }

  /** Those that have any of the values. */
  List<FloatingIp> floatingIps(FloatingIps.Filter filter, List<String> values);

  List<SecurityGroup> groups();

  List<SecurityGroup> groupsNamed(String name);

  /** The groups of any Service that are known without a call. */
  List<SecurityGroup> groupsAtHand();
}
