package occm.octavia.model.step;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One field of an update. A null value clears the field. */
public record FieldChange(String field, @Nullable Object from, @Nullable Object to) {
  /** A field that is sent with the value that it already has. */
  public static FieldChange resent(String field, Object value) {
    return new FieldChange(field, value, value);
  }

  public boolean isResent() {
    return Objects.equals(from, to);
  }

  @Override
  public String toString() {
    return "%s %s -> %s".formatted(field, shown(from), shown(to));
  }

  private static Object shown(@Nullable Object value) {
    return value == null || value.equals("") ? "none" : value;
  }
}
