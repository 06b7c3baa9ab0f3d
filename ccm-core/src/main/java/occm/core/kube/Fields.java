package occm.core.kube;

import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the API's optional fields into the model's plain ones. */
final class Fields {
  private Fields() {}

  static String text(@Nullable String value) {
    return value == null ? "" : value;
  }

  /** Most labels recur on every Node, so their text is kept once. */
  static Map<String, String> shared(Map<String, String> map) {
    return map.entrySet().stream()
        .collect(
            Collectors.toUnmodifiableMap(
                e -> e.getKey().intern(), e -> text(e.getValue()).intern()));
  }
}
