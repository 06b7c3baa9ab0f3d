package occm.openstack.config;

import java.util.Optional;

/** What a {@link Syntax} makes of one value. */
public sealed interface Reading<T> {
  /** Spelt as upstream expects. */
  record Exact<T>(T value) implements Reading<T> {}

  /**
   * Understood, with a warning.
   *
   * @param remark continues a sentence that starts with the key's name
   */
  record Tolerated<T>(T value, String remark, ConfigWarning.Upstream upstream)
      implements Reading<T> {}

  record Malformed<T>() implements Reading<T> {}

  static <T> Reading<T> of(Optional<T> value) {
    return value.<Reading<T>>map(Exact::new).orElseGet(Malformed::new);
  }
}
