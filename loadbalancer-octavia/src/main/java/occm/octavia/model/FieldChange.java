package occm.octavia.model;

import org.jspecify.annotations.Nullable;

/** One field of an update. A null value clears the field. */
public record FieldChange(String field, @Nullable Object from, @Nullable Object to) {
  @Override
  public String toString() {
    return "%s %s -> %s".formatted(field, shown(from), shown(to));
  }

  private static Object shown(@Nullable Object value) {
    return value == null || value.equals("") ? "none" : value;
  }
}
