package occm.octavia.faults;

import java.util.List;
import java.util.Optional;
import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.Item;
import occm.sim.octavia.ChildKind;

/** A Service's load balancer, as a user would find it, with the Service's listeners and pools. */
record ServiceResources(CloudState cloud, Item balancer, List<Item> listeners, List<Item> pools) {

  static Optional<ServiceResources> of(Environment env, String name) {
    var facts = env.facts();
    return env.kube
        .find(name)
        .map(DesiredService::new)
        .flatMap(
            desired ->
                facts
                    .servingOf(desired)
                    .or(() -> facts.balancersOf(desired).stream().findFirst())
                    .map(
                        balancer -> {
                          var listeners = facts.listenersOf(desired, balancer);
                          return new ServiceResources(
                              facts.cloud(),
                              balancer,
                              listeners,
                              listeners.stream()
                                  .flatMap(listener -> balancer.poolOf(listener).stream())
                                  .toList());
                        }));
  }

  Optional<Item> first(ChildKind kind) {
    var pool = pools.stream().findFirst();
    return switch (kind) {
      case LISTENER -> listeners.stream().findFirst();
      case POOL -> pool;
      case MEMBER -> pool.flatMap(item -> item.items("members").stream().findFirst());
      case MONITOR -> pool.flatMap(item -> item.item("healthmonitor"));
    };
  }
}
