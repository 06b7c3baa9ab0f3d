package occm.core.model;

import java.util.Optional;

/** An addition has no {@code before}, and a deletion no {@code after}. */
public record Change<T>(Optional<T> before, Optional<T> after) {
  public T latest() {
    return after.or(() -> before).orElseThrow();
  }
}
