package occm.openstack.config;

import java.math.BigInteger;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.text.GoDuration;
import occm.openstack.config.ConfigWarning.Upstream;

/**
 * The type of a key's value.
 *
 * @param name completes "must be ...", and is the type in the reference
 * @param reader is never given an empty value, since that means unset
 * @param repeated combines an earlier line's value with a later one's
 */
public record Syntax<T>(
    String name, Kind kind, Function<String, Reading<T>> reader, BinaryOperator<T> repeated) {

  /** Decides what an empty value or a key without {@code =} means, and what may be shown. */
  public enum Kind {
    /** A string to upstream, which therefore accepts it empty. */
    TEXT,
    SECRET,
    /** Upstream refuses it empty. */
    STRICT,
    /** Strict, and true when the key stands alone. */
    SWITCH,
    /** Each line adds an item, and the key alone clears the list. */
    LIST
  }

  private static final Pattern INTEGER =
      Pattern.compile("([+-]?)(?:0[xX](\\p{XDigit}{1,32})|(\\d{1,32}))");

  public static final Syntax<String> TEXT = single("text", Kind.TEXT, Reading.Exact::new);

  public static final Syntax<String> SECRET = single("secret", Kind.SECRET, Reading.Exact::new);

  public static final Syntax<Boolean> BOOLEAN =
      single("true or false", Kind.SWITCH, text -> Reading.of(truth(text)));

  /** Not negative. A bare number is taken as seconds. */
  public static final Syntax<Duration> DURATION =
      single("a duration such as 30s or 2m", Kind.STRICT, Syntax::duration);

  public static final Syntax<List<String>> LIST =
      new Syntax<>(
          "a list, one line per item",
          Kind.LIST,
          text -> new Reading.Exact<>(List.of(text)),
          (earlier, later) -> Stream.concat(earlier.stream(), later.stream()).toList());

  /** Decimal, or hexadecimal after {@code 0x}. */
  public static Syntax<Integer> integerFrom(int least) {
    return single(
        "a whole number from " + least,
        Kind.STRICT,
        text -> Reading.of(integer(text).filter(number -> number >= least)));
  }

  /** A constant's name in any case, with {@code -} for {@code _}. */
  public static <E extends Enum<E>> Syntax<E> oneOf(Class<E> type) {
    var byWord = new LinkedHashMap<String, E>();
    EnumSet.allOf(type).forEach(constant -> byWord.put(word(constant.name()), constant));
    return of(
        "one of " + String.join(", ", byWord.keySet()),
        text -> Optional.ofNullable(byWord.get(word(text))));
  }

  /** Text with a structure of its own, which is malformed if {@code parser} gives nothing. */
  public static <T> Syntax<T> of(String name, Function<String, Optional<T>> parser) {
    return single(name, Kind.TEXT, text -> Reading.of(parser.apply(text)));
  }

  /** A value that a later line replaces. */
  public static <T> Syntax<T> single(String name, Kind kind, Function<String, Reading<T>> reader) {
    return new Syntax<>(name, kind, reader, (_, later) -> later);
  }

  /** For a key with no default, whose fallback is then {@code Optional.empty()}. */
  public Syntax<Optional<T>> optional() {
    return single(
        name,
        kind,
        text ->
            switch (reader.apply(text)) {
              case Reading.Exact<T>(var value) -> new Reading.Exact<>(Optional.of(value));
              case Reading.Tolerated<T>(var value, var remark, var upstream) ->
                  new Reading.Tolerated<>(Optional.of(value), remark, upstream);
              case Reading.Malformed<T> _ -> new Reading.Malformed<>();
            });
  }

  Optional<T> parse(String text) {
    return switch (reader.apply(text)) {
      case Reading.Exact<T> exact -> Optional.of(exact.value());
      case Reading.Tolerated<T> tolerated -> Optional.of(tolerated.value());
      case Reading.Malformed<T> _ -> Optional.empty();
    };
  }

  /** The one spelling of a name that may be typed in any case, and with {@code _} for {@code -}. */
  static String word(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static Optional<Boolean> truth(String text) {
    return switch (word(text)) {
      case "true", "yes", "on", "1" -> Optional.of(true);
      case "false", "no", "off", "0" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  private static Reading<Duration> duration(String text) {
    var exact = GoDuration.parse(text).filter(duration -> !duration.isNegative());
    if (exact.isPresent() || !text.matches("[\\d.]++")) {
      return Reading.of(exact);
    }
    return GoDuration.parse(text + "s")
        .<Reading<Duration>>map(
            seconds ->
                new Reading.Tolerated<>(
                    seconds, "has no unit, and is read as " + text + "s.", Upstream.REFUSES))
        .orElseGet(Reading.Malformed::new);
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
