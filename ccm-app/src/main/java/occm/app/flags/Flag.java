package occm.app.flags;

import java.util.Locale;
import occm.core.settings.ValueType;
import occm.core.settings.ValueType.Kind;

/**
 * One flag. Read its value with {@link FlagValues#get}.
 *
 * @param fallback written as on a command line
 * @param help Markdown
 */
public record Flag<T>(String name, ValueType<T> type, String fallback, String help) {
  /** A switch takes a value only after {@code =}. */
  boolean isSwitch() {
    return type.kind() == Kind.SWITCH;
  }

  String typeName() {
    return type.kind() == Kind.REPEATED
        ? "text, repeatable"
        : type.kind().name().toLowerCase(Locale.ROOT);
  }

  /** With its dashes. */
  @Override
  public String toString() {
    return "--" + name;
  }
}
