package occm.octavia.plan.draft;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.json.JsonMapper;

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

  private static long of(Object value) {
    return JsonMapper.shared().writeValueAsBytes(value).length;
  }
}
