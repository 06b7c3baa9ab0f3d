package occm.openstack.config;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Characters that an editor shows as a space or not at all. They come with pasted text. */
public final class Invisible {
  /**
   * Separators, format and control characters other than plain white space; then the fillers and
   * variation selectors, which Unicode files under letters, marks and symbols.
   */
  private static final String SYNTAX =
      "[\\p{Z}\\p{Cf}\\p{Cc}\\u034F\\u115F\\u1160\\u2800\\u3164\\uFFA0\\uFE00-\\uFE0F&&[^ \\t\\r\\n]]";

  private static final String WORDS = "the invisible character";
  private static final Pattern ANY = Pattern.compile(SYNTAX);
  private static final String RUN = "[ \\t" + SYNTAX + "]";
  private static final Pattern AT_ENDS = Pattern.compile("^%s++|(?<!%1$s)%1$s++\\z".formatted(RUN));

  private Invisible() {}

  /** Words for the first one, such as "the invisible character U+00A0 (no-break space)". */
  public static Optional<String> firstIn(String text) {
    return ANY.matcher(text)
        .results()
        .findFirst()
        .map(match -> describe(match.group().codePointAt(0)));
  }

  /** Whether the warning names one. */
  public static boolean isAbout(ConfigWarning warning) {
    return warning.text().contains(WORDS);
  }

  /** Drops those at either end, with the spaces among them. Plain spaces alone are kept. */
  public static String strip(String text) {
    return AT_ENDS
        .matcher(text)
        .replaceAll(run -> ANY.matcher(run.group()).find() ? "" : run.group());
  }

  /** The text with a space, or with nothing, in place of each. */
  public static String replace(String text, String replacement) {
    return ANY.matcher(text).replaceAll(replacement);
  }

  private static String describe(int character) {
    return "%s U+%04X (%s)"
        .formatted(
            WORDS,
            character,
            requireNonNullElse(Character.getName(character), "unnamed").toLowerCase(Locale.ROOT));
  }
}
