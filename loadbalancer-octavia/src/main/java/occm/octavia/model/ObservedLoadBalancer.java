package occm.octavia.model;

import java.util.List;
import java.util.Optional;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;

/**
 * A load balancer and its children. The children are left empty while one with the owner's tag is
 * pending.
 */
public record ObservedLoadBalancer(
    LoadBalancer root, List<Listener> listeners, List<ObservedPool> pools) {
  public Optional<ObservedPool> poolOf(Listener listener) {
    return pools.stream()
        .filter(pool -> pool.pool().id().equals(listener.defaultPoolId()))
        .findFirst();
  }

  public List<Member> members() {
    return pools.stream().flatMap(pool -> pool.members().stream()).toList();
  }

  public List<Member> membersOf(List<Listener> some) {
    return some.stream()
        .flatMap(listener -> poolOf(listener).stream())
        .flatMap(pool -> pool.members().stream())
        .toList();
  }
}
