package occm.octavia.observed;

import java.util.List;
import java.util.Optional;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;

/**
 * A load balancer and its children. They are not read while one that is plainly ours is pending.
 */
public record ObservedLoadBalancer(
    LoadBalancer root, List<Listener> listeners, List<ObservedPool> pools) {
  public Optional<ObservedPool> poolOf(Listener listener) {
    return pools.stream()
        .filter(pool -> pool.pool().id().equals(listener.defaultPoolId()))
        .findFirst();
  }

  public List<Member> membersOf(List<Listener> some) {
    return some.stream()
        .flatMap(listener -> poolOf(listener).stream())
        .flatMap(pool -> pool.members().stream())
        .toList();
  }
}
