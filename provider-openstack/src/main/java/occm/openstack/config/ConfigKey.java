package occm.openstack.config;

import java.util.Optional;
import java.util.function.Function;
import occm.core.settings.ValueType;
import occm.openstack.config.ConfigWarning.Upstream;

/**
 * One key of cloud.conf.
 *
 * @param name in lower case, with dashes
 * @param fallback the value when the key is missing or empty
 * @param help Markdown for the reference
 * @param extension whether the key is our own, which upstream ignores
 * @param restricts whether a Service is less protected if a typo leaves the key unset
 * @param warning says what is odd about a value that the type accepts
 */
public record ConfigKey<T>(
    String name,
    ValueType<T> type,
    T fallback,
    String help,
    boolean extension,
    boolean restricts,
    Function<String, Optional<Warning>> warning) {

  /** The text continues a sentence that starts with the key's name. */
  public record Warning(String text, Upstream upstream) {}

  /** A key that upstream has too. */
  public ConfigKey(String name, ValueType<T> type, T fallback, String help) {
    this(name, type, fallback, help, false, false, _ -> Optional.empty());
  }

  /** A key of our own. */
  public static <T> ConfigKey<T> extension(
      String name, ValueType<T> type, T fallback, String help) {
    return new ConfigKey<>(name, type, fallback, help, true, false, _ -> Optional.empty());
  }

  /** Text that upstream has too, and that is empty by default. */
  public static ConfigKey<String> text(String name, String help) {
    return new ConfigKey<>(name, ValueType.TEXT, "", help);
  }

  public ConfigKey<T> withWarning(Function<String, Optional<Warning>> check) {
    return new ConfigKey<>(name, type, fallback, help, extension, restricts, check);
  }

  public ConfigKey<T> restricting() {
    return new ConfigKey<>(name, type, fallback, help, extension, true, warning);
  }
}
