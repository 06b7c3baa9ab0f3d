package occm.app.flags;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import occm.core.net.Ip;
import occm.core.settings.ValueType;
import occm.core.settings.ValueType.Kind;
import occm.core.text.GoDuration;

/** The value types of flags, read as Go's pflag reads them. */
final class FlagTypes {
  private static final Pattern VERSION =
      Pattern.compile("true|false|raw|v\\d+\\.\\d+\\.\\d+[-+\\w.]*");

  static final ValueType<String> VERSION_REQUEST =
      ValueType.of(
          Kind.SWITCH,
          "true, false, raw or vX.Y.Z",
          text -> Optional.of(text).filter(VERSION.asMatchPredicate()));
  static final ValueType<Duration> DURATION =
      ValueType.of(
          Kind.DURATION,
          "a duration with its unit, such as 30s",
          text -> GoDuration.parse(text).filter(duration -> !duration.isNegative()));
  static final ValueType<Duration> PERIOD =
      ValueType.of(
          Kind.DURATION,
          "a duration of 1ms or more with its unit, such as 30s",
          text -> GoDuration.parse(text).filter(period -> period.toMillis() > 0));
  static final ValueType<Double> NUMBER =
      ValueType.of(
          Kind.NUMBER,
          "a number",
          text -> number(() -> Double.valueOf(text)).filter(Double::isFinite));
  static final ValueType<Ip> ADDRESS = ValueType.of(Kind.ADDRESS, "an IP address", Ip::parse);
  static final ValueType<List<String>> REPEATED =
      ValueType.list(Kind.REPEATED, "text", text -> Optional.of(List.of(text)));
  static final ValueType<List<String>> LIST = listOf("a comma-separated list", Optional::of);
  static final ValueType<List<String>> GATES =
      listOf(
          "a list of Name=true or Name=false", gate -> Optional.of(gate).filter(FlagTypes::isGate));

  private FlagTypes() {}

  static ValueType<Integer> integer(int least, int most) {
    return ValueType.integer(least, most, text -> number(() -> Integer.decode(text)));
  }

  static ValueType<Integer> integerFrom(int least) {
    return integer(least, Integer.MAX_VALUE);
  }

  static ValueType<String> oneOf(String... words) {
    return ValueType.of(
        Kind.TEXT,
        String.join(" or ", words),
        text -> Optional.of(text).filter(List.of(words)::contains));
  }

  static <T> ValueType<List<T>> listOf(String expected, Function<String, Optional<T>> item) {
    return ValueType.list(
        Kind.LIST, expected, text -> ValueType.parseEach(ValueType.splitAtCommas(text), item));
  }

  private static boolean isGate(String text) {
    var parts = text.split("=", 2);
    return parts.length == 2 && ValueType.FLAG_BOOLEAN.parse(parts[1].strip()).isPresent();
  }

  private static <T> Optional<T> number(Supplier<T> parse) {
    try {
      return Optional.of(parse.get());
    } catch (NumberFormatException malformed) {
      return Optional.empty();
    }
  }
}
