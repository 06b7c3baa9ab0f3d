package occm.core.text;

import java.util.regex.Pattern;

/** Makes text from elsewhere safe for a log line, an event or a terminal. */
public final class Printable {
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp} ]++");

  private Printable() {}

  /** One line without control characters, cut to {@code limit} characters. */
  public static String line(String text, int limit) {
    var line = UNPRINTABLE.matcher(text).replaceAll(" ").strip();
    return line.codePointCount(0, line.length()) <= limit
        ? line
        : line.substring(0, line.offsetByCodePoints(0, limit)) + "...";
  }

  /**
   * At most {@code limit} characters, and a note of how many are missing. They are taken from the
   * middle, since a message ends with what to do.
   */
  public static String abridged(String text, int limit) {
    int missing = text.codePointCount(0, text.length()) - limit;
    if (missing <= 0) {
      return text;
    }
    int from = text.offsetByCodePoints(0, limit / 2);
    return text.substring(0, from)
        + "...("
        + missing
        + " more characters)..."
        + text.substring(text.offsetByCodePoints(from, missing));
  }
}
