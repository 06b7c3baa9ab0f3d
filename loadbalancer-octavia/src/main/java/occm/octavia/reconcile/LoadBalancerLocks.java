package occm.octavia.reconcile;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Lets one owner at a time write to a shared load balancer, and only on a read that no write has
 * followed.
 */
final class LoadBalancerLocks {
  private static final int REMEMBERED = 4096;

  private final Set<String> locked = new HashSet<>();
  private final LinkedHashMap<String, Long> lastWritten = new LinkedHashMap<>();
  private long writes;

  /** Call it before reading, and pass the result as {@code readAt}. */
  synchronized long now() {
    return writes;
  }

  /** Empty if another owner is writing to any of them, or has done so since {@code readAt}. */
  <T> Optional<T> runIfUnchanged(List<String> ids, long readAt, Supplier<T> write) {
    if (!lock(ids, readAt)) {
      return Optional.empty();
    }
    try {
      return Optional.of(write.get());
    } finally {
      unlock(ids);
    }
  }

  private synchronized boolean lock(List<String> ids, long readAt) {
    if (ids.stream()
        .anyMatch(id -> locked.contains(id) || lastWritten.getOrDefault(id, 0L) > readAt)) {
      return false;
    }
    locked.addAll(ids);
    return true;
  }

  private synchronized void unlock(List<String> ids) {
    writes++;
    for (var id : ids) {
      locked.remove(id);
      lastWritten.putLast(id, writes);
    }
    while (lastWritten.size() > REMEMBERED) {
      lastWritten.pollFirstEntry();
    }
  }
}
