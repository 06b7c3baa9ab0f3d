package occm.sim.rest;

import static occm.sim.rest.Json.object;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The fields that a client may send for one kind of resource. Immutable. */
public final class Schema {
  /** How a service words its validation errors, and which fields it knows. */
  public interface Validation {
    ApiError unknown(String field);

    ApiError readOnly(String field);

    ApiError missing(String field);

    ApiError invalid(String field, JsonNode value);

    boolean knows(String field);

    /** Whether null may stand for this default. */
    boolean acceptsNullFor(JsonNode fallback);
  }

  private record Field(
      Predicate<JsonNode> type, JsonNode fallback, boolean required, boolean editable) {}

  private final Map<String, Field> fields;

  public Schema() {
    this(Map.of());
  }

  private Schema(Map<String, Field> fields) {
    this.fields = fields;
  }

  /** Needed at creation, and fixed from then on. */
  public Schema required(String name, Predicate<JsonNode> type) {
    return with(name, new Field(type, Json.of(null), true, false));
  }

  public Schema requiredEditable(String name, Predicate<JsonNode> type) {
    return with(name, new Field(type, Json.of(null), true, true));
  }

  /** Optional at creation, and fixed from then on. */
  public Schema fixed(String name, Predicate<JsonNode> type, @Nullable Object fallback) {
    return with(name, new Field(type, Json.of(fallback), false, false));
  }

  public Schema editable(String name, Predicate<JsonNode> type, @Nullable Object fallback) {
    return with(name, new Field(type, Json.of(fallback), false, true));
  }

  private Schema with(String name, Field field) {
    var more = new LinkedHashMap<>(fields);
    more.put(name, field);
    return new Schema(more);
  }

  public ObjectNode defaults() {
    var result = object();
    fields.forEach((name, field) -> result.set(name, field.fallback().deepCopy()));
    return result;
  }

  /** The fields of a new resource, defaults included. */
  public ObjectNode create(JsonNode body, Validation validation) {
    return defaults().setAll(given(body, validation));
  }

  /** The fields of a new resource, without defaults. */
  public ObjectNode given(JsonNode body, Validation validation) {
    var given = check(body, validation, false);
    fields.forEach(
        (name, field) -> {
          if (field.required() && !given.hasNonNull(name)) {
            throw validation.missing(name);
          }
        });
    return given;
  }

  /** The fields that an update changes. */
  public ObjectNode update(JsonNode body, Validation validation) {
    return check(body, validation, true);
  }

  private ObjectNode check(JsonNode body, Validation validation, boolean update) {
    var result = object();
    for (var entry : body.properties()) {
      var name = entry.getKey();
      var value = entry.getValue();
      var field = fields.get(name);
      if (field == null || !validation.knows(name)) {
        throw validation.unknown(name);
      }
      if (update && !field.editable()) {
        throw validation.readOnly(name);
      }
      if (value.isNull()
          ? field.required() || !validation.acceptsNullFor(field.fallback())
          : !field.type().test(value)) {
        throw validation.invalid(name, value);
      }
      result.set(name, (value.isNull() ? field.fallback() : value).deepCopy());
    }
    return result;
  }
}
