package occm.octavia.reconcile;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import occm.core.time.Timekeeper;
import occm.octavia.model.Owner;

/**
 * The queues of owners that share something, such as a load balancer. The first in a queue may read
 * and write, and the next is woken when the first leaves.
 */
final class LoadBalancerTurns {
  /** An owner that is not running loses its turn after this long, as when Octavia is stuck. */
  static final Duration LONGEST = Duration.ofMinutes(1);

  private final Map<String, LinkedHashSet<Owner>> queues = new HashMap<>();
  private final Map<Owner, Duration> idleSince = new HashMap<>();
  private final Consumer<Owner> wake;
  private final Timekeeper time;

  LoadBalancerTurns(Consumer<Owner> wake, Timekeeper time) {
    this.wake = wake;
    this.time = time;
  }

  /** If this returns false, the owner is in one queue and holds nothing, so no two can deadlock. */
  synchronized boolean take(Owner owner, List<String> keys) {
    idleSince.remove(owner);
    var overdue = time.elapsed().minus(LONGEST);
    for (var idle : Map.copyOf(idleSince).entrySet()) {
      if (idle.getValue().compareTo(overdue) <= 0) {
        leave(idle.getKey());
      }
    }
    var busy =
        keys.stream().filter(key -> queues.containsKey(key) && !isFirst(owner, key)).findFirst();
    var joined = busy.map(List::of).orElse(keys);
    leaveAllBut(owner, joined);
    joined.forEach(key -> queues.computeIfAbsent(key, _ -> new LinkedHashSet<>()).add(owner));
    return busy.isEmpty();
  }

  synchronized boolean isAwaited(Owner owner) {
    return queues.values().stream()
        .anyMatch(queue -> queue.size() > 1 && queue.getFirst().equals(owner));
  }

  /** Keeps these turns while Octavia works on the owner's write. */
  synchronized void keep(Owner owner, List<String> keys) {
    leaveAllBut(owner, keys);
    idleSince.put(owner, time.elapsed());
  }

  synchronized void leave(Owner owner) {
    leaveAllBut(owner, List.of());
    idleSince.remove(owner);
  }

  private void leaveAllBut(Owner owner, List<String> keys) {
    queues.forEach(
        (key, queue) -> {
          boolean wasFirst = isFirst(owner, key);
          if (!keys.contains(key) && queue.remove(owner) && wasFirst && !queue.isEmpty()) {
            idleSince.put(queue.getFirst(), time.elapsed());
            wake.accept(queue.getFirst());
          }
        });
    queues.values().removeIf(Set::isEmpty);
  }

  private boolean isFirst(Owner owner, String key) {
    var queue = queues.get(key);
    return queue != null && queue.getFirst().equals(owner);
  }
}
