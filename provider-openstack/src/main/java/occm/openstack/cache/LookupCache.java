package occm.openstack.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import occm.core.time.Timekeeper;

/**
 * Caches what a lookup found, but never an absence or a failure. Concurrent callers share one read
 * per key.
 */
public final class LookupCache<K, V> {
  private final Cache<K, V> known;

  public LookupCache(Timekeeper time, Duration lifetime) {
    this.known =
        Caffeine.newBuilder()
            .ticker(() -> time.elapsed().toNanos())
            .executor(Runnable::run)
            .expireAfterWrite(lifetime)
            .build();
  }

  public Optional<V> get(K key, Supplier<Optional<V>> read) {
    return Optional.ofNullable(known.asMap().computeIfAbsent(key, _ -> read.get().orElse(null)));
  }

  public void put(K key, V value) {
    known.put(key, value);
  }
}
