package occm.core.kube;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import occm.core.model.Condition;
import occm.core.text.Shared;
import tools.jackson.databind.JsonNode;

/** Reads the fields that several kinds have. A field that is absent or null is empty. */
public final class Fields {
  private Fields() {}

  public static String text(JsonNode object, String field) {
    var value = object.path(field);
    return value.isNull() ? "" : value.asString("");
  }

  public static List<String> texts(JsonNode list) {
    return list.valueStream().map(value -> value.asString("")).toList();
  }

  static Map<String, String> textMap(JsonNode object) {
    var map = new HashMap<String, String>();
    object.propertyNames().forEach(key -> map.put(key, text(object, key)));
    return map;
  }

  static Map<String, String> labels(JsonNode object) {
    return shared(textMap(object.path("metadata").path("labels")));
  }

  /** Shares the strings, since most labels are the same on every Node. */
  static Map<String, String> shared(Map<String, String> map) {
    return map.entrySet().stream()
        .collect(
            Collectors.toUnmodifiableMap(
                e -> Shared.text(e.getKey()), e -> Shared.text(e.getValue())));
  }

  static Optional<Instant> time(JsonNode object, String field) {
    return Optional.of(text(object, field)).filter(time -> !time.isEmpty()).map(Instant::parse);
  }

  static Optional<Condition> condition(JsonNode object, String type) {
    return object
        .path("status")
        .path("conditions")
        .valueStream()
        .filter(one -> text(one, "type").equals(type))
        .findFirst()
        .map(one -> new Condition(text(one, "status"), text(one, "reason"), text(one, "message")));
  }

  static boolean isTrue(JsonNode object, String condition) {
    return condition(object, condition).filter(one -> one.status().equals("True")).isPresent();
  }
}
