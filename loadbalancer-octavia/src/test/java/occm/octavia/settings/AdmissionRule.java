package occm.octavia.settings;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;

import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import occm.core.settings.ValueType;
import occm.octavia.settings.value.AnnotationTypes;
import occm.octavia.settings.value.NodeSelector;

/**
 * What the admission policy accepts for one type of value, in RE2. It may accept what the parser
 * refuses, but never the reverse.
 *
 * @param form matches the whole of a value that is accepted
 * @param fault is found somewhere in a value that is refused all the same
 */
record AdmissionRule(String form, String fault) {
  /** What {@link String#strip} removes. */
  private static final String SPACES =
      "\\t-\\r\\x1c- \\x{1680}\\x{2000}-\\x{2006}\\x{2008}-\\x{200a}\\x{2028}\\x{2029}\\x{205f}\\x{3000}";

  private static final String PAD = "[" + SPACES + "]*";
  private static final String COMMAS = "[," + SPACES + "]*";
  private static final String NO_FAULT = "^$";
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  private static final String IPV4 = OCTET + "(\\." + OCTET + "){3}";
  private static final String SHORT_LABEL = "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?";
  private static final String LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";

  /**
   * By the type's description, so that a type whose description changes needs its rule read again.
   */
  private static final Map<String, AdmissionRule> RULES =
      Map.ofEntries(
          rule(ValueType.TEXT, "(?s:.*)"),
          rule(ValueType.ANNOTATION_BOOLEAN, padded("(?i:true|false)")),
          rule(AnnotationTypes.ID, padded("[\\w-]{1,64}")),
          rule(AnnotationTypes.PROVIDER, padded("[\\w-]{1,64}")),
          rule(AnnotationTypes.PROXY, padded("(?i:true|v1|v2|false)")),
          rule(AnnotationTypes.MODE, padded("(?i:repair|report|paused)")),
          rule(
              AnnotationTypes.METHOD,
              padded("(?i:ROUND_ROBIN|LEAST_CONNECTIONS|SOURCE_IP(_PORT)?)")),
          rule(
              AnnotationTypes.MONITOR_TYPE,
              padded("(?i:HTTPS?|TCP|TLS-HELLO|PING|UDP-CONNECT|SCTP)")),
          rule(
              AnnotationTypes.HOSTNAME,
              padded("(?i:" + LABEL + "(\\." + LABEL + ")*)"),
              "^" + PAD + "(" + IPV4 + PAD + "$|[\\w.-]{254})"),
          rule(NodeSelector.TYPE, list(selectorTerm()), "\\(\\)"),
          rule(AnnotationTypes.SECRET, padded("[a-z0-9]([-a-z0-9.]*[a-z0-9])?"), "[-a-z0-9.]{254}"),
          rule(AnnotationTypes.SECRETS, list("[a-z0-9]([-a-z0-9.]*[a-z0-9])?"), "[-a-z0-9.]{254}"),
          rule(AnnotationTypes.PORT, padded(SHORT_LABEL)),
          rule(AnnotationTypes.IP_MODE, padded("(?i:vip|proxy)")),
          rule(AnnotationTypes.MEMBERS, padded("(?i:nodes|pods)")),
          rule(AnnotationTypes.GROUP, padded("(" + SHORT_LABEL + "/)?" + SHORT_LABEL)),
          rule(AnnotationTypes.NAMESPACES, list("\\*|" + SHORT_LABEL)),
          rule(AnnotationTypes.IPV4_ADDRESS, padded(IPV4)),
          rule(
              AnnotationTypes.RANGES,
              PAD + "|" + COMMAS + "((" + cidr() + ")" + PAD + "([,\\t-\\r ]" + COMMAS + "|$))+"),
          rule(
              AnnotationTypes.TAGS,
              "(?s:.*)",
              "(^|,)"
                  + PAD
                  + "((?i:kube_service_|occm_)|[^,"
                  + SPACES
                  + "][^,]{254,}[^,"
                  + SPACES
                  + "])"),
          rule(AnnotationTypes.REFERENCE, padded("[!-~]{1,255}")),
          rule(AnnotationTypes.REFERENCES, "[\\t-\\r -~]*", "[!-+\\--~]{256}"),
          rule(AnnotationTypes.TLS_VERSIONS, list("(?i:TLSv1(\\.[123])?)")),
          rule(AnnotationTypes.ALPN_PROTOCOLS, list("(?i:h2|http/1\\.[01])")),
          rule(AnnotationTypes.CIPHERS, padded("[\\w:+!@=.-]+"), longerThan2048()),
          rule(
              AnnotationTypes.URL_PATH,
              padded("/[\\w.~!$()*+,;=:@%/?-]*"),
              "^" + PAD + "//|" + longerThan2048()),
          rule(
              AnnotationTypes.STATUS_CODES,
              "_C(,_C){0,15}|_C-_C".replace("C", "(\\d_){3}").replace("_", "[\\t-\\r ]*")),
          rule(AnnotationTypes.integerFrom(-1), padded(natural() + "|-0*[01]"), "\\d{19}"),
          rule(AnnotationTypes.integerFrom(0), padded(natural() + "|-0+"), "\\d{19}"),
          rule(AnnotationTypes.integerFrom(1), padded(natural()), "\\d{19}|^[^1-9]*$"));

  static AdmissionRule of(Setting<?> setting) {
    var rule = RULES.get(setting.type.expected());
    if (rule == null) {
      throw new AssertionError(
          """
          The admission policy has no rule for "%s", the type of %s. Add one to AdmissionRule.RULES, \
          and values to annotation-values.yaml. Then run AdmissionPolicyTest with -Ddocs.update=true."""
              .formatted(setting.type.expected(), setting.annotation));
    }
    return rule;
  }

  /** Judges a value that is not empty, as the policy's expression does. */
  Predicate<String> accepts() {
    var whole = Pattern.compile(form);
    var part = Pattern.compile(fault);
    return value -> whole.matcher(value).find() && !part.matcher(value).find();
  }

  private static Map.Entry<String, AdmissionRule> rule(ValueType<?> type, String form) {
    return rule(type, form, NO_FAULT);
  }

  private static Map.Entry<String, AdmissionRule> rule(
      ValueType<?> type, String form, String fault) {
    return Map.entry(type.expected(), new AdmissionRule("^(" + form + ")$", fault));
  }

  private static String padded(String form) {
    return PAD + "(" + form + ")" + PAD;
  }

  /** As {@code CommaSeparated} reads it. */
  private static String list(String item) {
    return COMMAS + "((" + item + ")" + PAD + "(," + COMMAS + "|$))*";
  }

  private static String selectorTerm() {
    return "!_K|K(_(==?|!=)_V|[S]+(in|notin)_\\(_V_(,_V_)*\\))?"
        .replace("K", "[\\w./-]+")
        .replace("V", "[\\w.-]*")
        .replace("S", SPACES)
        .replace("_", PAD);
  }

  /** RE2 counts only to 1,000. */
  private static String longerThan2048() {
    return "^" + PAD + "[!-~]{1000}[!-~]{1000}[!-~]{49}";
  }

  /** From 0 to the largest {@code int}: fewer digits, or the same ones up to one that is lower. */
  private static String natural() {
    var most = Integer.toString(Integer.MAX_VALUE);
    var lower =
        IntStream.range(0, most.length())
            .mapToObj(
                i ->
                    "%s[0-%c]\\d{%d}"
                        .formatted(
                            most.substring(0, i), most.charAt(i) - 1, most.length() - i - 1));
    return "\\+?0*(\\d{1,9}|" + lower.collect(joining("|")) + "|" + most + ")";
  }

  /** CEL's own {@code isCIDR} needs Kubernetes 1.31, and refuses more than the parser. */
  private static String cidr() {
    var forms = new ArrayList<>(List.of("(H:){7}H", "(H:){6}V"));
    for (int before = 0; before <= 7; before++) {
      var start = before == 0 ? "::" : "(H:){%d}:".formatted(before);
      forms.add(start + (before == 7 ? "" : "(H(:H){0,%d})?".formatted(6 - before)));
      if (before <= 5) {
        forms.add(start + "(H:){0,%d}V".formatted(5 - before));
      }
    }
    // The forms that end in an IPv4 address share its pattern. Only there may it have leading
    // zeros.
    var ipv6 =
        forms.stream()
            .collect(
                partitioningBy(
                    form -> form.endsWith("V"),
                    mapping(form -> form.replace("V", ""), joining("|"))));
    return "%1$s/0*(3[0-2]|[12]?\\d)|(%2$s|(%3$s)%4$s)/0*(12[0-8]|1[01]\\d|\\d?\\d)"
        .formatted(
            IPV4, ipv6.get(false), ipv6.get(true), IPV4.replace("1\\d\\d|[1-9]?", "[01]?\\d?"))
        .replace("H", "0*[\\da-fA-F]{1,4}");
  }
}
