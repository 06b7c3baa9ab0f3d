package occm.octavia.settings;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** A setting's value for one Service, and where it came from. */
public record Effective(String name, String value, Source source) {
  public enum Source {
    SPEC,
    ANNOTATION,
    CLASS,
    CONFIG,
    DEFAULT
  }

  static String text(Object value) {
    return switch (value) {
      case List<?> items -> items.stream().map(String::valueOf).collect(joining(","));
      case Enum<?> constant -> constant.name().toLowerCase(Locale.ROOT);
      default -> value.toString();
    };
  }
}
