package occm.core.events;

import java.util.regex.Pattern;

/** Tells a repeat of a failure from a different failure. */
public final class Repeats {
  private static final Pattern VARYING =
      Pattern.compile(
          String.join(
              "|",
              // The last word of a text that was cut may be the start of any of the others.
              "(?<![\\w:.-])[\\w:.-]{1,64}\\.\\.\\.",
              // IDs of requests and of resources, and a gateway's trace IDs.
              "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}",
              "\\p{XDigit}{10,}+",
              // Dates and durations.
              "\\d{4}-\\d\\d-\\d\\d[T ][\\d:]{8}(?:\\.\\d++)?",
              "\\b\\w{3}, \\d\\d? \\w{3} \\d{4}",
              "\\b(?:\\d++(?:\\.\\d++)?(?:ms|[hms])){1,4}\\b",
              "\\b\\d++ (?:second|minute|hour)s?\\b",
              // Addresses, which each try may allocate anew, and times of day. Not ranges.
              "\\b\\d++(?:\\.\\d++){3}(?::\\d++)?+(?!/\\d)",
              "(?<![\\w:])(?:\\p{XDigit}{0,4}:){2,7}+\\p{XDigit}{0,4}+(?!/\\d)"));

  private Repeats() {}

  /** The message without what varies between tries. It is for comparing, not for showing. */
  public static String fingerprint(String message) {
    return VARYING.matcher(message).replaceAll("*");
  }
}
