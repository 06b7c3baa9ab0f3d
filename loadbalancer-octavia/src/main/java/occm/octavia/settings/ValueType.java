package occm.octavia.settings;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.safety.Mode;
import occm.octavia.naming.Tags;

/**
 * The type of an annotation's value.
 *
 * @param accepts completes "It must be ..."
 * @param tidy gives the one spelling that upstream reads too
 */
record ValueType<T>(
    String accepts, UnaryOperator<String> tidy, Function<String, Optional<T>> parse) {
  private static final int LONGEST_TAG = 255;
  private static final int LONGEST_HOSTNAME = 253;

  static final ValueType<String> TEXT =
      new ValueType<>("text", UnaryOperator.identity(), Optional::of);
  static final ValueType<String> ID =
      new ValueType<>(
          "an ID",
          String::strip,
          text -> Optional.of(text).filter(id -> id.matches("[\\w-]{1,64}")));
  static final ValueType<Boolean> BOOLEAN =
      words("true or false", Map.of("true", true, "false", false));
  static final ValueType<Proxy> PROXY =
      words(
          "true, v1, v2 or false",
          Map.of("true", Proxy.V1, "v1", Proxy.V1, "v2", Proxy.V2, "false", Proxy.OFF));
  static final ValueType<Mode> MODE =
      words(
          "repair, report or paused",
          Map.of("repair", Mode.REPAIR, "report", Mode.REPORT, "paused", Mode.PAUSED));
  static final ValueType<String> METHOD =
      new ValueType<>(
          "ROUND_ROBIN, LEAST_CONNECTIONS, SOURCE_IP or SOURCE_IP_PORT",
          text -> text.strip().toUpperCase(Locale.ROOT),
          text ->
              Optional.of(text)
                  .filter(
                      Set.of("ROUND_ROBIN", "LEAST_CONNECTIONS", "SOURCE_IP", "SOURCE_IP_PORT")
                          ::contains));
  static final ValueType<String> HOSTNAME =
      new ValueType<>(
          "a DNS name", ValueType::lower, text -> Optional.of(text).filter(ValueType::isHostname));
  static final ValueType<List<Cidr>> RANGES =
      new ValueType<>(
          "CIDRs such as 10.0.0.0/8, separated by commas",
          UnaryOperator.identity(),
          text ->
              ranges(List.of(text.split("[,\\s]+")))
                  .filter(ranges -> !ranges.isEmpty() || text.isBlank()));
  static final ValueType<List<String>> TAGS =
      new ValueType<>(
          "tags of up to 255 characters, separated by commas, none starting with kube_service_ or occm_",
          UnaryOperator.identity(),
          ValueType::tags);

  static ValueType<Integer> integerFrom(int least) {
    return new ValueType<>(
        "a whole number from " + least,
        String::strip,
        text ->
            Optional.of(text)
                .filter(digits -> digits.matches("[+-]?\\d{1,18}"))
                .map(Long::parseLong)
                .filter(number -> number >= least && number <= Integer.MAX_VALUE)
                .map(Long::intValue));
  }

  /** Empty if any is malformed. */
  static Optional<List<Cidr>> ranges(List<String> texts) {
    var parsed =
        texts.stream().map(String::strip).filter(text -> !text.isEmpty()).map(Cidr::parse).toList();
    return parsed.contains(Optional.<Cidr>empty())
        ? Optional.empty()
        : Optional.of(parsed.stream().flatMap(Optional::stream).distinct().toList());
  }

  static List<String> commaSeparated(String text) {
    return Stream.of(text.split(","))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .distinct()
        .toList();
  }

  private static <T> ValueType<T> words(String accepts, Map<String, T> meanings) {
    return new ValueType<>(
        accepts, ValueType::lower, text -> Optional.ofNullable(meanings.get(text)));
  }

  private static Optional<List<String>> tags(String text) {
    return Optional.of(commaSeparated(text))
        .filter(
            tags ->
                tags.stream()
                    .allMatch(tag -> tag.length() <= LONGEST_TAG && !Tags.isReserved(tag)));
  }

  private static String lower(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }

  private static boolean isHostname(String text) {
    return text.length() <= LONGEST_HOSTNAME
        && Ip.parse(text).isEmpty()
        && Stream.of(text.split("\\.", -1))
            .allMatch(label -> label.matches("[a-z0-9]([-a-z0-9]*[a-z0-9])?"));
  }
}
