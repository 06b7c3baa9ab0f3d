package occm.octavia.cloud;

import java.util.List;
import java.util.Optional;
import occm.octavia.model.ObservedLoadBalancer;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.LoadBalancer;

/** Where an observation comes from: the cloud now, or a snapshot of the whole project. */
public interface CloudReads {
  Optional<LoadBalancer> loadBalancer(String id);

  List<LoadBalancer> taggedWithAny(List<String> tags);

  List<LoadBalancer> named(String name);

  ObservedLoadBalancer withChildren(LoadBalancer loadBalancer);

  List<FloatingIp> floatingIps();

  List<SecurityGroup> groupsNamed(String name);
}
