package occm.core.settings;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * How the text of an annotation, a cloud.conf key or a flag becomes a value.
 *
 * @param expected completes "It must be ..." in error messages
 * @param normalizer runs before the parser, for example to ignore case
 * @param parser returns empty for malformed text
 * @param merger combines the earlier and the later value of a key or flag that is given twice
 */
public record ValueType<T>(
    Kind kind,
    String expected,
    UnaryOperator<String> normalizer,
    Function<String, Optional<T>> parser,
    BinaryOperator<T> merger) {

  /** The type that upstream gives the value. It decides what an empty or missing value means. */
  public enum Kind {
    TEXT,
    SECRET,
    /** A boolean. A key or flag without a value is true. */
    SWITCH,
    ENUM,
    INTEGER,
    NUMBER,
    DURATION,
    ADDRESS,
    /** Items with commas between. */
    LIST,
    /** One item each time the key or flag is given. */
    REPEATED
  }

  public static final ValueType<String> TEXT = of(Kind.TEXT, "text", Optional::of);

  // Upstream reads booleans with three parsers, and each accepts other words.
  public static final ValueType<Boolean> ANNOTATION_BOOLEAN =
      bool(Set.of("true"), Set.of("false")).ignoringCase();
  public static final ValueType<Boolean> CONFIG_BOOLEAN =
      bool(Set.of("true", "yes", "on", "1"), Set.of("false", "no", "off", "0"))
          .normalizedBy(text -> text.toLowerCase(Locale.ROOT));
  public static final ValueType<Boolean> FLAG_BOOLEAN =
      bool(
          Set.of("1", "t", "T", "true", "TRUE", "True"),
          Set.of("0", "f", "F", "false", "FALSE", "False"));

  /** A single value: if it is given twice, the later one wins. */
  public static <T> ValueType<T> of(
      Kind kind, String expected, Function<String, Optional<T>> parser) {
    return new ValueType<>(kind, expected, text -> text, parser, (_, later) -> later);
  }

  /** A list: if it is given twice, the items add up. */
  public static <T> ValueType<List<T>> list(
      Kind kind, String expected, Function<String, Optional<List<T>>> parser) {
    return new ValueType<>(
        kind,
        expected,
        text -> text,
        parser,
        (earlier, later) -> Stream.concat(earlier.stream(), later.stream()).toList());
  }

  /** The digits have a parser of their own, since only some sources take hexadecimal or octal. */
  public static ValueType<Integer> integer(
      int least, int most, Function<String, Optional<Integer>> digits) {
    return of(
        Kind.INTEGER,
        "a whole number from " + least + (most == Integer.MAX_VALUE ? "" : " to " + most),
        text -> digits.apply(text).filter(number -> number >= least && number <= most));
  }

  /** Empty if any of the texts is malformed. */
  public static <T> Optional<List<T>> parseEach(
      Stream<String> texts, Function<String, Optional<T>> parser) {
    var parsed = texts.map(parser).toList();
    return parsed.stream().allMatch(Optional::isPresent)
        ? Optional.of(parsed.stream().map(Optional::orElseThrow).toList())
        : Optional.empty();
  }

  /** Strips each item, and leaves out empty ones. */
  public static Stream<String> splitAtCommas(String text) {
    return Stream.of(text.split(",")).map(String::strip).filter(item -> !item.isEmpty());
  }

  public ValueType<T> normalizedBy(UnaryOperator<String> other) {
    return new ValueType<>(kind, expected, other, parser, merger);
  }

  /** Also ignores spaces around the value. */
  public ValueType<T> ignoringCase() {
    return normalizedBy(text -> text.strip().toLowerCase(Locale.ROOT));
  }

  public Optional<T> parse(String text) {
    return parser.apply(normalizer.apply(text));
  }

  /** The merged value of a key or flag. Empty if there is no text, or any is malformed. */
  public Optional<T> parseAll(Stream<String> texts) {
    return parseEach(texts, this::parse).flatMap(values -> values.stream().reduce(merger));
  }

  private static ValueType<Boolean> bool(Set<String> yes, Set<String> no) {
    return of(
        Kind.SWITCH,
        "true or false",
        text -> Optional.of(yes.contains(text)).filter(isYes -> isYes || no.contains(text)));
  }
}
