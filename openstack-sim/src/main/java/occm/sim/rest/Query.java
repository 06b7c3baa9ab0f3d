package occm.sim.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A decoded query string, whose names may repeat. */
public record Query(Map<String, List<String>> parameters) {
  public static Query parse(@Nullable String raw) {
    var parameters = new LinkedHashMap<String, List<String>>();
    if (raw != null && !raw.isEmpty()) {
      for (var pair : raw.split("&")) {
        var parts = pair.split("=", 2);
        parameters
            .computeIfAbsent(URLDecoder.decode(parts[0], UTF_8), _ -> new ArrayList<>())
            .add(parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
      }
    }
    return new Query(parameters);
  }

  public List<String> all(String name) {
    return parameters.getOrDefault(name, List.of());
  }

  /** The last value of that name, or empty text. */
  public String last(String name) {
    return all(name).isEmpty() ? "" : all(name).getLast();
  }

  public boolean isTrue(String name) {
    return last(name).equalsIgnoreCase("true") || last(name).equals("1");
  }

  public Query with(String name, String value) {
    var changed = new LinkedHashMap<>(parameters);
    changed.put(name, List.of(value));
    return new Query(changed);
  }

  public String encoded() {
    var result = new StringJoiner("&");
    parameters.forEach(
        (name, values) ->
            values.forEach(
                value ->
                    result.add(
                        URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(value, UTF_8))));
    return result.toString();
  }
}
