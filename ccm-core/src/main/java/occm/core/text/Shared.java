package occm.core.text;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Gives one instance for equal values, and lets go of those that nobody uses. The table of {@link
 * String#intern} would only ever grow in the native binary.
 */
public final class Shared<T> {
  private static final Shared<String> TEXTS = new Shared<>();

  private final Map<T, WeakReference<T>> instances = new WeakHashMap<>();

  public static String text(String text) {
    return TEXTS.instanceOf(text);
  }

  public synchronized T instanceOf(T value) {
    var known = instances.get(value);
    var instance = known == null ? null : known.get();
    if (instance != null) {
      return instance;
    }
    instances.put(value, new WeakReference<>(value));
    return value;
  }
}
