package occm.openstack.config;

import java.math.BigInteger;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import occm.core.settings.ValueType;
import occm.core.settings.ValueType.Kind;
import occm.core.text.GoDuration;

/** The value types of cloud.conf. None is given an empty value, since that means unset. */
public final class ConfigTypes {
  private static final Pattern INTEGER =
      Pattern.compile("([+-]?)(?:0[xX](\\p{XDigit}{1,32})|(\\d{1,32}))");

  public static final ValueType<String> SECRET = ValueType.of(Kind.SECRET, "secret", Optional::of);

  /** Not negative. A bare number is taken as seconds. */
  public static final ValueType<Duration> DURATION =
      ValueType.of(
          Kind.DURATION,
          "a duration such as 30s or 2m",
          text ->
              GoDuration.parse(text.matches("[\\d.]++") ? text + "s" : text)
                  .filter(duration -> !duration.isNegative()));

  /** The key without a value clears the list. */
  public static final ValueType<List<String>> LIST =
      ValueType.list(
          Kind.REPEATED, "a list, one line per item", text -> Optional.of(List.of(text)));

  private ConfigTypes() {}

  /** Decimal, or hexadecimal after {@code 0x}. */
  public static ValueType<Integer> integerFrom(int least) {
    return ValueType.integer(least, Integer.MAX_VALUE, ConfigTypes::integer);
  }

  /** A constant's name in any case, with {@code -} for {@code _}. */
  public static <E extends Enum<E>> ValueType<E> oneOf(Class<E> type) {
    var byWord = new LinkedHashMap<String, E>();
    EnumSet.allOf(type).forEach(constant -> byWord.put(word(constant.name()), constant));
    return ValueType.of(
        Kind.TEXT,
        "one of " + String.join(", ", byWord.keySet()),
        text -> Optional.ofNullable(byWord.get(word(text))));
  }

  /** Normalizes a name that may be typed in any case, and with {@code _} for {@code -}. */
  static String word(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static Optional<Integer> integer(String text) {
    var match = INTEGER.matcher(text.strip());
    if (!match.matches()) {
      return Optional.empty();
    }
    var number =
        match.group(2) != null
            ? new BigInteger(match.group(1) + match.group(2), 16)
            : new BigInteger(match.group(1) + match.group(3));
    return number.bitLength() < Integer.SIZE ? Optional.of(number.intValue()) : Optional.empty();
  }
}
