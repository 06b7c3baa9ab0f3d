package occm.core.queue;

import java.time.Duration;

/** Keys that wait for a reconcile. A key waits once, for its earliest time. */
public interface WorkQueue<K> {
  void addAfter(K key, Duration delay);

  default void add(K key) {
    addAfter(key, Duration.ZERO);
  }
}
