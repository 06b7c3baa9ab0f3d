package occm.octavia.settings;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.TreeMap;
import occm.core.text.CommaSeparated;

/** The labels that a member's Node must have. An empty value asks only for the key. */
public record NodeSelector(Map<String, String> labels) {
  static NodeSelector parse(String text) {
    var labels = new TreeMap<String, String>();
    for (var item : CommaSeparated.items(text)) {
      var parts = item.split("=", 2);
      labels.put(parts[0].strip(), parts.length == 2 ? parts[1].strip() : "");
    }
    return new NodeSelector(labels);
  }

  public boolean matches(Map<String, String> actual) {
    return labels.entrySet().stream()
        .allMatch(
            wanted -> {
              var value = actual.get(wanted.getKey());
              return value != null
                  && (wanted.getValue().isEmpty() || wanted.getValue().equals(value));
            });
  }

  @Override
  public String toString() {
    return labels.entrySet().stream()
        .map(label -> label.getValue().isEmpty() ? label.getKey() : label.toString())
        .collect(joining(","));
  }
}
