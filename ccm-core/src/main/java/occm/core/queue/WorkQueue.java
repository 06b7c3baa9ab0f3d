package occm.core.queue;

import java.time.Duration;

/**
 * The keys that wait for a reconcile. A key that is added twice is queued once, for the earlier
 * time.
 */
public interface WorkQueue<K> {
  void addAfter(K key, Duration delay);

  default void add(K key) {
    addAfter(key, Duration.ZERO);
  }
}
