package occm.octavia.faults.check;

import static java.util.stream.Collectors.toMap;
import static occm.octavia.faults.check.Violation.Rule.PAUSED_WRITES_NOTHING;
import static occm.octavia.faults.check.Violation.require;

import java.util.ArrayList;
import java.util.Map;

/** Checks that one write changes nothing of a Service whose {@code mode} annotation is paused. */
public record PauseCheck(Facts before, Facts after) {
  public void check() {
    for (var desired : before.services()) {
      if (desired.isPaused()) {
        var old = resourcesOf(before, desired);
        var now = resourcesOf(after, desired);
        require(
            old.keySet().equals(now.keySet())
                && old.values().stream()
                    .allMatch(item -> item.changesTo(now.get(item.id())).isEmpty()),
            PAUSED_WRITES_NOTHING,
            "%s is paused, yet one of %s was written",
            desired.name(),
            now.values());
      }
    }
  }

  /** Guests write to a shared load balancer and its floating IP, so those are left out. */
  private static Map<String, Item> resourcesOf(Facts facts, DesiredService desired) {
    var items = new ArrayList<Item>();
    for (var balancer : facts.balancersOf(desired)) {
      if (!balancer.isDeleting()) {
        for (var listener : facts.listenersOf(desired, balancer)) {
          items.add(listener);
          balancer.poolOf(listener).ifPresent(items::add);
        }
        if (facts.owns(desired, balancer) && !facts.truth().joinable.contains(balancer.id())) {
          items.add(balancer);
          facts.cloud().floatingIpOn(balancer).ifPresent(items::add);
        }
      }
    }
    facts.groupOf(desired).ifPresent(items::add);
    return items.stream().collect(toMap(Item::id, item -> item));
  }
}
