package occm.core.kube;

import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Converts the API's nullable fields to the model's non-null ones. */
final class Fields {
  private Fields() {}

  static String text(@Nullable String value) {
    return value == null ? "" : value;
  }

  /** Interns the strings, since most labels are the same on every Node. */
  static Map<String, String> shared(Map<String, String> map) {
    return map.entrySet().stream()
        .collect(
            Collectors.toUnmodifiableMap(
                e -> e.getKey().intern(), e -> text(e.getValue()).intern()));
  }
}
