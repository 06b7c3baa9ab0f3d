package occm.app.flags;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.net.Ip;
import occm.openstack.config.Reading;
import occm.openstack.config.Syntax;

/**
 * How the values of a flag are read.
 *
 * @param name the word for it in the help
 * @param expected completes "must be"
 * @param reader is given each value in the order of the command line, and at least one
 */
record FlagType<T>(String name, String expected, Function<List<String>, Optional<T>> reader) {
  private static final String SWITCH_NAME = "switch";
  private static final Pattern VERSION =
      Pattern.compile("true|false|raw|v\\d+\\.\\d+\\.\\d+[-+\\w.]*");

  static final FlagType<String> TEXT = last("text", "text", Optional::of);
  static final FlagType<Boolean> SWITCH = last(SWITCH_NAME, "true or false", FlagType::truth);
  static final FlagType<String> VERSION_REQUEST =
      last(
          SWITCH_NAME,
          "true, false, raw or vX.Y.Z",
          text -> Optional.of(text).filter(VERSION.asMatchPredicate()));
  static final FlagType<Duration> DURATION =
      last("duration", "a duration with its unit, such as 30s", FlagType::duration);
  static final FlagType<Duration> PERIOD =
      last(
          "duration",
          "a duration of 1ms to 24h with its unit, such as 30s",
          text ->
              duration(text)
                  .filter(
                      period ->
                          period.toMillis() > 0 && period.compareTo(Duration.ofDays(1)) <= 0));
  static final FlagType<Double> NUMBER =
      last(
          "number",
          "a number",
          text -> number(() -> Double.valueOf(text)).filter(Double::isFinite));
  static final FlagType<Ip> ADDRESS = last("address", "an IP address", Ip::parse);
  static final FlagType<List<String>> REPEATED =
      new FlagType<>("text, repeatable", "text", Optional::of);
  static final FlagType<List<String>> LIST = listOf("a comma-separated list", Optional::of);
  static final FlagType<List<String>> GATES =
      listOf(
          "a list of Name=true or Name=false", gate -> Optional.of(gate).filter(FlagType::isGate));

  /** A switch takes a value only after {@code =}. */
  boolean isSwitch() {
    return name.equals(SWITCH_NAME);
  }

  static FlagType<Integer> integer(int least, int most) {
    return last(
        "integer",
        most == Integer.MAX_VALUE
            ? "a whole number from " + least
            : "a whole number from %d to %d".formatted(least, most),
        text ->
            number(() -> Integer.decode(text)).filter(value -> value >= least && value <= most));
  }

  static FlagType<Integer> integerFrom(int least) {
    return integer(least, Integer.MAX_VALUE);
  }

  static FlagType<String> oneOf(String... words) {
    return last(
        "text",
        String.join(" or ", words),
        text -> Optional.of(text).filter(List.of(words)::contains));
  }

  /** Repeats add up. */
  static <T> FlagType<List<T>> listOf(String expected, Function<String, Optional<T>> item) {
    return new FlagType<>(
        "list",
        expected,
        values ->
            all(
                values.stream()
                    .flatMap(value -> Stream.of(value.split(",")))
                    .map(String::strip)
                    .filter(text -> !text.isEmpty()),
                item));
  }

  /** The last repeat wins, though each must be well formed. */
  private static <T> FlagType<T> last(
      String name, String expected, Function<String, Optional<T>> parser) {
    return new FlagType<>(
        name, expected, values -> all(values.stream(), parser).map(List::getLast));
  }

  private static <T> Optional<List<T>> all(
      Stream<String> texts, Function<String, Optional<T>> parser) {
    var parsed = texts.map(parser).toList();
    return parsed.stream().allMatch(Optional::isPresent)
        ? Optional.of(parsed.stream().map(Optional::orElseThrow).toList())
        : Optional.empty();
  }

  private static Optional<Boolean> truth(String text) {
    return switch (text) {
      case "1", "t", "T", "true", "TRUE", "True" -> Optional.of(true);
      case "0", "f", "F", "false", "FALSE", "False" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  private static boolean isGate(String text) {
    var parts = text.split("=", 2);
    return parts.length == 2 && truth(parts[1].strip()).isPresent();
  }

  private static Optional<Duration> duration(String text) {
    return !text.isEmpty()
            && Syntax.DURATION.reader().apply(text) instanceof Reading.Exact<Duration>(var value)
        ? Optional.of(value)
        : Optional.empty();
  }

  private static <T> Optional<T> number(Supplier<T> parse) {
    try {
      return Optional.of(parse.get());
    } catch (NumberFormatException malformed) {
      return Optional.empty();
    }
  }
}
