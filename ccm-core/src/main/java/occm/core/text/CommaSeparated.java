package occm.core.text;

import java.util.List;
import java.util.stream.Stream;

/** Reads a list that a person typed. */
public final class CommaSeparated {
  private CommaSeparated() {}

  /** Without surrounding spaces, empty items and repeats. */
  public static List<String> items(String text) {
    return Stream.of(text.split(","))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .distinct()
        .toList();
  }
}
