package occm.openstack.config;

/**
 * One key of cloud.conf.
 *
 * @param name in lower case, with dashes
 * @param fallback the value when the key is missing or empty
 * @param help Markdown for the reference
 * @param extension whether the key is our own, which upstream ignores
 */
public record ConfigKey<T>(
    String name, Syntax<T> syntax, T fallback, String help, boolean extension) {

  /** A key that upstream has too. */
  public ConfigKey(String name, Syntax<T> syntax, T fallback, String help) {
    this(name, syntax, fallback, help, false);
  }

  /** A key of our own. */
  public static <T> ConfigKey<T> extension(String name, Syntax<T> syntax, T fallback, String help) {
    return new ConfigKey<>(name, syntax, fallback, help, true);
  }

  /** Text that upstream has too, and that is empty by default. */
  public static ConfigKey<String> text(String name, String help) {
    return new ConfigKey<>(name, Syntax.TEXT, "", help);
  }
}
