package occm.core.text;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.UnaryOperator;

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

  public T instanceOf(T value) {
    return instanceOf(value, UnaryOperator.identity());
  }

  /** A value that is new is kept as the equal copy that {@code compact} makes. */
  public synchronized T instanceOf(T value, UnaryOperator<T> compact) {
    var known = instances.get(value);
    var instance = known == null ? null : known.get();
    if (instance != null) {
      return instance;
    }
    var kept = compact.apply(value);
    instances.put(kept, new WeakReference<>(kept));
    return kept;
  }
}
