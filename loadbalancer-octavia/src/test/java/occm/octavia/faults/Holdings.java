package occm.octavia.faults;

import java.util.List;
import java.util.Optional;
import occm.octavia.faults.check.Item;
import occm.octavia.faults.check.Picture;
import occm.octavia.faults.check.Wish;

/** The load balancer that someone would take for a Service's, and the Service's part of it. */
record Holdings(Picture cloud, Item balancer, List<Item> listeners, List<Item> pools) {

  static Optional<Holdings> of(Stage stage, String name) {
    var facts = stage.facts();
    return stage
        .kube
        .find(name)
        .map(Wish::new)
        .flatMap(
            wish ->
                facts
                    .servingOf(wish)
                    .or(() -> facts.balancersOf(wish).stream().findFirst())
                    .map(
                        balancer -> {
                          var listeners = facts.listenersOf(wish, balancer);
                          return new Holdings(
                              facts.cloud(),
                              balancer,
                              listeners,
                              listeners.stream()
                                  .flatMap(listener -> balancer.poolOf(listener).stream())
                                  .toList());
                        }));
  }
}
