package occm.octavia.settings.value;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.net.IpFamily;
import occm.core.safety.Mode;
import occm.core.settings.ValueType;
import occm.core.settings.ValueType.Kind;
import occm.core.text.CommaSeparated;
import occm.octavia.model.spec.LoadBalancerSpec.Members;
import occm.octavia.model.stored.Tags;

/** The value types of annotations. Upstream reads only the normalized spelling of a value. */
public final class AnnotationTypes {
  private static final int LONGEST_TAG = 255;
  private static final int MOST_ITEMS = 100;

  private static final String REFERENCE_FORM = "[!-~]{1,255}";
  private static final int LONGEST_HOSTNAME = 253;

  public static final ValueType<String> ID =
      matching("an ID", "[\\w-]{1,64}").normalizedBy(String::strip);
  public static final ValueType<Proxy> PROXY =
      words(
          "true, v1, v2 or false",
          Map.of("true", Proxy.V1, "v1", Proxy.V1, "v2", Proxy.V2, "false", Proxy.OFF));
  public static final ValueType<Mode> MODE =
      words(
          "repair, report or paused",
          Map.of("repair", Mode.REPAIR, "report", Mode.REPORT, "paused", Mode.PAUSED));
  public static final ValueType<String> METHOD =
      oneOf("ROUND_ROBIN", "LEAST_CONNECTIONS", "SOURCE_IP", "SOURCE_IP_PORT");
  public static final ValueType<String> HOSTNAME =
      text("a DNS name", AnnotationTypes::isHostname).ignoringCase();
  public static final ValueType<List<Cidr>> RANGES =
      ValueType.list(
          Kind.LIST,
          "CIDRs such as 10.0.0.0/8, separated by commas",
          text ->
              ranges(List.of(text.split("[,\\s]+")))
                  .filter(ranges -> !ranges.isEmpty() || text.isBlank()));
  public static final ValueType<List<String>> TAGS =
      list(
          "at most 100 tags of up to 255 characters, separated by commas, none starting with kube_service_ or occm_",
          CommaSeparated::items,
          AnnotationTypes::isUserTag);

  public static final ValueType<String> PROVIDER =
      matching("a provider's name, such as amphora or ovn", "[\\w-]{1,64}").ignoringCase();
  public static final ValueType<String> IPV4_ADDRESS =
      text(
              "an IPv4 address",
              text ->
                  Ip.parse(text)
                      .filter(ip -> ip.family() == IpFamily.IPV4 && ip.toString().equals(text))
                      .isPresent())
          .normalizedBy(String::strip);
  public static final ValueType<String> REFERENCE =
      matching("a Barbican reference", REFERENCE_FORM).normalizedBy(String::strip);
  public static final ValueType<List<String>> REFERENCES =
      list(
          "at most 100 Barbican references, separated by commas",
          text ->
              Stream.of(text.split("[,\\s]+")).filter(item -> !item.isEmpty()).distinct().toList(),
          item -> item.matches(REFERENCE_FORM));
  public static final ValueType<List<String>> TLS_VERSIONS =
      someOf("TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3");
  public static final ValueType<List<String>> ALPN_PROTOCOLS = someOf("h2", "http/1.1", "http/1.0");
  public static final ValueType<String> CIPHERS =
      matching(
              "OpenSSL's names, separated by colons, in at most 2,048 characters",
              "[\\w:+!@=.-]{1,2048}")
          .normalizedBy(String::strip);
  public static final ValueType<String> MONITOR_TYPE =
      oneOf("HTTP", "HTTPS", "TCP", "TLS-HELLO", "PING", "UDP-CONNECT", "SCTP");
  public static final ValueType<String> URL_PATH =
      matching(
              "a URL's path such as /healthz, without &, of at most 2,048 characters",
              "/(?!/)[\\w.~!$()*+,;=:@%/?-]{0,2047}")
          .normalizedBy(String::strip);
  public static final ValueType<String> STATUS_CODES =
      matching(
              "HTTP status codes such as 200, 200,204 or 200-299",
              "\\d{3}(,\\d{3}){0,15}|\\d{3}-\\d{3}")
          .normalizedBy(text -> text.replaceAll("\\s", ""));

  private static final String LABEL = "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?";

  public static final ValueType<String> GROUP =
      matching(
              "a name of lower-case letters, digits and hyphens, after NAMESPACE/ if it is another namespace's",
              "(" + LABEL + "/)?" + LABEL)
          .normalizedBy(String::strip);

  public static final ValueType<List<String>> NAMESPACES =
      list(
          "at most 100 namespaces separated by commas, or *",
          CommaSeparated::items,
          Pattern.compile("\\*|" + LABEL).asMatchPredicate());

  public static final ValueType<Members.Source> MEMBERS =
      words("nodes or pods", Map.of("nodes", Members.Source.NODES, "pods", Members.Source.PODS));

  private static final String SECRET_FORM = "[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?";

  public static final ValueType<String> SECRET =
      matching("a Secret's name", SECRET_FORM).normalizedBy(String::strip);

  public static final ValueType<List<String>> SECRETS =
      list(
          "at most 100 names of Secrets, separated by commas",
          CommaSeparated::items,
          Pattern.compile(SECRET_FORM).asMatchPredicate());

  public static final ValueType<String> PORT =
      matching("a port's number or name", LABEL).normalizedBy(String::strip);

  public static final ValueType<String> IP_MODE =
      words("VIP or Proxy", Map.of("vip", "VIP", "proxy", "Proxy"));

  public static final ValueType<List<String>> PROVIDER_FEATURES =
      list(
          "items such as ovn:port-id or ovn:SOURCE_IP, separated by commas",
          CommaSeparated::items,
          Pattern.compile("[\\w-]{1,64}:(port-id|dual-stack|[A-Z][A-Z0-9_-]{1,30})")
              .asMatchPredicate());

  private AnnotationTypes() {}

  public static ValueType<String> matching(String expected, String form) {
    return text(expected, Pattern.compile(form).asMatchPredicate());
  }

  /** In any case. */
  private static ValueType<String> oneOf(String... known) {
    var expected = String.join(", ", known).replaceFirst(", ([^,]+)$", " or $1");
    return text(expected, Set.of(known)::contains)
        .normalizedBy(text -> text.strip().toUpperCase(Locale.ROOT));
  }

  /** Other Services' reconciles may depend on a list, so a huge one is not even split. */
  private static ValueType<List<String>> list(
      String expected, Function<String, List<String>> split, Predicate<String> valid) {
    Predicate<List<String>> fits = all -> all.size() <= MOST_ITEMS && all.stream().allMatch(valid);
    return ValueType.list(
        Kind.LIST,
        expected,
        text ->
            text.length() > MOST_ITEMS * (LONGEST_TAG + 20)
                ? Optional.empty()
                : Optional.of(split.apply(text)).filter(fits));
  }

  /** In any case, and in the user's order. */
  private static ValueType<List<String>> someOf(String... known) {
    return ValueType.list(
        Kind.LIST,
        "any of " + String.join(", ", known) + ", separated by commas",
        text ->
            ValueType.parseEach(
                    CommaSeparated.items(text).stream(),
                    item -> Stream.of(known).filter(item::equalsIgnoreCase).findFirst())
                .map(items -> items.stream().distinct().toList()));
  }

  public static ValueType<Integer> integerFrom(int least) {
    return ValueType.integer(least, Integer.MAX_VALUE, AnnotationTypes::decimal)
        .normalizedBy(String::strip);
  }

  /** Empty if any is malformed. */
  public static Optional<List<Cidr>> ranges(List<String> texts) {
    return ValueType.parseEach(
            texts.stream().map(String::strip).filter(text -> !text.isEmpty()), Cidr::parse)
        .map(ranges -> ranges.stream().distinct().toList());
  }

  private static ValueType<String> text(String expected, Predicate<String> valid) {
    return ValueType.of(Kind.TEXT, expected, text -> Optional.of(text).filter(valid));
  }

  private static <T> ValueType<T> words(String expected, Map<String, T> meanings) {
    return ValueType.<T>of(Kind.ENUM, expected, text -> Optional.ofNullable(meanings.get(text)))
        .ignoringCase();
  }

  private static Optional<Integer> decimal(String text) {
    return Optional.of(text)
        .filter(digits -> digits.matches("[+-]?\\d{1,18}"))
        .map(Long::parseLong)
        .filter(number -> number >= Integer.MIN_VALUE && number <= Integer.MAX_VALUE)
        .map(Long::intValue);
  }

  private static boolean isUserTag(String tag) {
    return tag.length() <= LONGEST_TAG && !Tags.isReserved(tag);
  }

  private static boolean isHostname(String text) {
    return text.length() <= LONGEST_HOSTNAME
        && Ip.parse(text).isEmpty()
        && Stream.of(text.split("\\.", -1))
            .allMatch(label -> label.matches("[a-z0-9]([-a-z0-9]*[a-z0-9])?"));
  }
}
