package occm.octavia.reconcile;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/**
 * Keeps Services that share a load balancer from writing on a reading that the other has outdated.
 */
final class LoadBalancerLocks {
  private static final int REMEMBERED = 4096;

  private final Set<String> busy = new HashSet<>();
  private final LinkedHashMap<String, Long> lastWritten = new LinkedHashMap<>();
  private long clock;

  synchronized long now() {
    return clock;
  }

  synchronized boolean begin(List<String> loadBalancerIds, long readAt) {
    if (loadBalancerIds.stream()
        .anyMatch(id -> busy.contains(id) || lastWritten.getOrDefault(id, 0L) > readAt)) {
      return false;
    }
    busy.addAll(loadBalancerIds);
    return true;
  }

  synchronized void end(List<String> loadBalancerIds) {
    clock++;
    for (var id : loadBalancerIds) {
      busy.remove(id);
      lastWritten.putLast(id, clock);
    }
    while (lastWritten.size() > REMEMBERED) {
      lastWritten.pollFirstEntry();
    }
  }
}
