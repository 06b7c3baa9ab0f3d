package occm.core.kube;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import occm.core.model.Change;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The cached objects of one kind, and the listeners to their changes. */
final class Store<T> {
  private static final Logger LOG = LoggerFactory.getLogger(Store.class);

  private final NavigableMap<String, T> items = new ConcurrentSkipListMap<>();
  private final List<Consumer<Change<T>>> listeners = new ArrayList<>();
  // Readers take only this lock, not the store's, so a listener can read while it holds a lock of
  // its own.
  private final Object view = new Object();
  private @Nullable List<T> sorted;

  Optional<T> get(String key) {
    return Optional.ofNullable(items.get(key));
  }

  Collection<T> inNamespace(String namespace) {
    // In ASCII, 0 follows the slash.
    return items.subMap(namespace + "/", namespace + "0").values();
  }

  List<T> all() {
    synchronized (view) {
      if (sorted == null) {
        sorted = List.copyOf(items.values());
      }
      return sorted;
    }
  }

  synchronized void listen(Consumer<Change<T>> listener) {
    listeners.add(listener);
    items
        .values()
        .forEach(item -> tell(listener, new Change<>(Optional.empty(), Optional.of(item))));
  }

  synchronized void put(String key, T item) {
    apply(Map.of(key, Optional.of(item)));
  }

  synchronized void remove(String key) {
    apply(Map.of(key, Optional.empty()));
  }

  /** Replaces the contents with a complete list, and notifies the listeners of each difference. */
  synchronized void replace(Map<String, T> listing) {
    var updates = new TreeMap<String, Optional<T>>();
    items.keySet().forEach(key -> updates.put(key, Optional.empty()));
    listing.forEach((key, item) -> updates.put(key, Optional.of(item)));
    apply(updates);
  }

  private void apply(Map<String, Optional<T>> updates) {
    var changes = new ArrayList<Change<T>>();
    synchronized (view) {
      updates.forEach(
          (key, after) -> {
            var before = get(key);
            if (!before.equals(after)) {
              after.ifPresentOrElse(item -> items.put(key, item), () -> items.remove(key));
              sorted = null;
              changes.add(new Change<>(before, after));
            }
          });
    }
    changes.forEach(change -> listeners.forEach(listener -> tell(listener, change)));
  }

  private void tell(Consumer<Change<T>> listener, Change<T> change) {
    try {
      listener.accept(change);
    } catch (RuntimeException bug) {
      LOG.error("A listener failed", bug);
    }
  }
}
