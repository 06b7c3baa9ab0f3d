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
}
