package occm.octavia.plan.draft;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps requests under 114,688 bytes, above which Neutron and Octavia 14+ answer 413. */
public final class BodySize {
  // Leaves room for the envelope, and for the fields beside the list that is measured.
  private static final int MOST_BYTES = 108_000;

  private BodySize() {}

  public static boolean fits(List<?> items) {
    return of(items) <= MOST_BYTES;
  }

  /** Splits into consecutive parts that each fit, unless a single item is too large. */
  public static <T> List<List<T>> split(List<T> items, Function<T, Object> body) {
    var parts = new ArrayList<List<T>>();
    long size = MOST_BYTES;
    for (var item : items) {
      long more = of(body.apply(item)) + 1;
      if (size + more > MOST_BYTES) {
        parts.add(new ArrayList<>());
        size = 0;
      }
      parts.getLast().add(item);
      size += more;
    }
    return parts;
  }

  /** The value's length as JSON, or a little more. */
  private static long of(@Nullable Object value) {
    return switch (value) {
      case Map<?, ?> fields ->
          2
              + fields.entrySet().stream()
                  .mapToLong(field -> of(field.getKey()) + of(field.getValue()) + 2)
                  .sum();
      case List<?> items -> 2 + items.stream().mapToLong(item -> of(item) + 1).sum();
      case String text -> ofText(text);
      case null, default -> String.valueOf(value).length();
    };
  }

  private static long ofText(String text) {
    long size = 2;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      size += c < ' ' || c > '~' || c == '"' || c == '\\' ? 6 : 1;
    }
    return size;
  }
}
