package occm.openstack.cache;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import occm.core.time.Timekeeper;

/**
 * Caches what a lookup found, but never an absence or a failure. Concurrent callers share one read
 * per key.
 */
public final class LookupCache<K, V> {
  private record Found<V>(V value, Duration at) {}

  private final Map<K, Found<V>> known = new ConcurrentHashMap<>();
  private final Timekeeper time;
  private final Duration lifetime;
  private volatile Duration sweptAt;

  public LookupCache(Timekeeper time, Duration lifetime) {
    this.time = time;
    this.lifetime = lifetime;
    this.sweptAt = time.elapsed();
  }

  public Optional<V> peek(K key) {
    return Optional.ofNullable(known.get(key))
        .filter(found -> isRecent(found.at()))
        .map(Found::value);
  }

  public Optional<V> get(K key, Supplier<Optional<V>> read) {
    return peek(key)
        .or(
            () -> {
              sweep();
              return Optional.ofNullable(
                      known.compute(
                          key,
                          (_, old) ->
                              old != null && isRecent(old.at())
                                  ? old
                                  : read.get().map(this::foundNow).orElse(null)))
                  .map(Found::value);
            });
  }

  public void put(K key, V value) {
    sweep();
    known.put(key, foundNow(value));
  }

  private Found<V> foundNow(V value) {
    return new Found<>(value, time.elapsed());
  }

  private boolean isRecent(Duration at) {
    return time.elapsed().minus(at).compareTo(lifetime) < 0;
  }

  private void sweep() {
    if (!isRecent(sweptAt)) {
      sweptAt = time.elapsed();
      known.values().removeIf(found -> !isRecent(found.at()));
    }
  }
}
