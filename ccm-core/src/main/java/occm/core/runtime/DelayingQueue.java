package occm.core.runtime;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import occm.core.queue.Backoff;
import occm.core.queue.Next;

/**
 * Orders keys by the time they are due. A key is queued at most once, and is not handed out while a
 * worker has it.
 */
final class DelayingQueue<K> {
  /** A key, and when it is or was due. */
  record Entry<K>(K key, Duration due, long order) {}

  private final Backoff backoff;
  private final Map<K, Entry<K>> waiting = new HashMap<>();
  // The waiting keys that are not also being worked on.
  private final TreeSet<Entry<K>> available =
      new TreeSet<>(
          Comparator.<Entry<K>, Duration>comparing(Entry::due).thenComparingLong(Entry::order));
  private final Map<K, Duration> running = new HashMap<>();
  private final Map<K, Integer> failures = new HashMap<>();
  private long added;

  DelayingQueue(Backoff backoff) {
    this.backoff = backoff;
  }

  /** False if the key already waits for that time or an earlier one. */
  boolean add(K key, Duration due) {
    var known = waiting.get(key);
    if (known != null) {
      if (known.due().compareTo(due) <= 0) {
        return false;
      }
      available.remove(known);
    }
    var entry = new Entry<>(key, due, added++);
    waiting.put(key, entry);
    if (!running.containsKey(key)) {
      available.add(entry);
    }
    return true;
  }

  Optional<Duration> nextDue() {
    return available.isEmpty() ? Optional.empty() : Optional.of(available.first().due());
  }

  Optional<Entry<K>> take(Duration now) {
    if (nextDue().filter(due -> due.compareTo(now) <= 0).isEmpty()) {
      return Optional.empty();
    }
    var entry = available.removeFirst();
    waiting.remove(entry.key());
    running.put(entry.key(), now);
    return Optional.of(entry);
  }

  void finish(K key, Next next, Duration now) {
    running.remove(key);
    Optional.ofNullable(waiting.get(key)).ifPresent(available::add);
    switch (next) {
      case Next.Done _ -> failures.remove(key);
      case Next.After(var delay) -> add(key, now.plus(delay));
      case Next.Retry _ -> add(key, now.plus(backoff.after(failures.merge(key, 1, Integer::sum))));
    }
  }

  /** The keys that are due and have no worker yet. */
  long depth(Duration now) {
    return waiting.values().stream().filter(entry -> entry.due().compareTo(now) <= 0).count();
  }

  /** For how long each reconcile under way has run. */
  List<Duration> runningFor(Duration now) {
    return running.values().stream().map(now::minus).toList();
  }
}
