package occm.sim.rest;

import static occm.sim.rest.Json.strings;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The list filters that Neutron and Octavia have in common. */
public final class Filters {
  public static final Set<String> TAG_FILTERS =
      Set.of("tags", "tags-any", "not-tags", "not-tags-any");
  public static final Set<String> NOT_FILTERS = Set.of("fields", "limit", "marker");

  private Filters() {}

  public static Predicate<JsonNode> byTags(String filter, List<String> values) {
    var tags = values.stream().flatMap(value -> Stream.of(value.split(","))).toList();
    return row ->
        switch (filter) {
          case "tags" -> strings(row, "tags").containsAll(tags);
          case "tags-any" -> !Collections.disjoint(strings(row, "tags"), tags);
          case "not-tags" -> !strings(row, "tags").containsAll(tags);
          default -> Collections.disjoint(strings(row, "tags"), tags);
        };
  }

  /** Matches a field that equals any of the values. */
  public static Predicate<JsonNode> byField(String field, List<String> values) {
    var wanted = Set.copyOf(values);
    return row -> {
      var value = row.path(field);
      if (value.isBoolean()) {
        return values.stream().anyMatch(value.asString()::equalsIgnoreCase);
      }
      return (value.isString() || value.isNumber()) && wanted.contains(value.asString());
    };
  }

  /** Keeps only the wanted fields, or all if none is named. */
  public static ObjectNode project(ObjectNode view, List<String> fields) {
    return fields.isEmpty() ? view : Json.shallowCopy(view).retain(fields);
  }
}
