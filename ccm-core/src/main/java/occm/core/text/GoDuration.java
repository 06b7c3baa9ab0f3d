package occm.core.text;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Durations as Go spells them, such as {@code 1m30s}. */
public final class GoDuration {
  private static final int LONGEST_TEXT = 200;
  private static final Pattern TERM = Pattern.compile("(\\d++\\.?+\\d*+|\\.\\d++)([^\\d.]++)");
  private static final Map<String, Duration> UNITS =
      Map.of(
          "ns", Duration.ofNanos(1),
          "us", Duration.ofNanos(1000),
          "\u00b5s", Duration.ofNanos(1000),
          "\u03bcs", Duration.ofNanos(1000),
          "ms", Duration.ofMillis(1),
          "s", Duration.ofSeconds(1),
          "m", Duration.ofMinutes(1),
          "h", Duration.ofHours(1));

  private GoDuration() {}

  /** Empty unless the text is a duration that fits in 64 bits of nanoseconds. */
  public static Optional<Duration> parse(String text) {
    boolean negative = text.startsWith("-");
    var terms = negative || text.startsWith("+") ? text.substring(1) : text;
    if (terms.equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    if (terms.isEmpty() || terms.length() > LONGEST_TEXT) {
      return Optional.empty();
    }
    var nanos = BigInteger.ZERO;
    var term = TERM.matcher(terms);
    for (int at = 0; at < terms.length(); at = term.end()) {
      var unit = term.region(at, terms.length()).lookingAt() ? UNITS.get(term.group(2)) : null;
      if (unit == null) {
        return Optional.empty();
      }
      var amount = new BigDecimal(term.group(1));
      nanos = nanos.add(amount.multiply(BigDecimal.valueOf(unit.toNanos())).toBigInteger());
    }
    var signed = negative ? nanos.negate() : nanos;
    return signed.bitLength() < Long.SIZE
        ? Optional.of(Duration.ofNanos(signed.longValue()))
        : Optional.empty();
  }

  /** The shortest usual spelling: {@code 2m}, {@code 1m30s}, {@code 0.25s}. */
  public static String format(Duration duration) {
    if (duration.isNegative()) {
      return "-" + format(duration.negated());
    }
    var seconds =
        BigDecimal.valueOf(duration.toSecondsPart())
            .add(BigDecimal.valueOf(duration.toNanosPart(), 9));
    return (duration.toHours() > 0 ? duration.toHours() + "h" : "")
        + (duration.toMinutesPart() > 0 ? duration.toMinutesPart() + "m" : "")
        + (seconds.signum() > 0 || duration.isZero()
            ? seconds.stripTrailingZeros().toPlainString() + "s"
            : "");
  }
}
