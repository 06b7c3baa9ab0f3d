package occm.octavia.settings.value;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.settings.ValueType;

/**
 * A Kubernetes label selector, as {@code kubectl -l} takes it. With no term it matches everything.
 */
public record LabelSelector(List<Term> terms) {
  public static final ValueType<LabelSelector> TYPE =
      ValueType.of(
          ValueType.Kind.TEXT,
          "a label selector such as team=web,tier notin (system)",
          text -> of(split(text)));

  private static final Pattern TERM =
      Pattern.compile(
          "(?<key>[\\w./-]++)(?:\\s*+(?<sign>==?|!=)\\s*+(?<value>[\\w.-]*+)|\\s++(?<word>in|notin)\\s*+\\((?!\\))(?<values>(?:\\s*+[\\w.-]*+\\s*+(?:,|(?=\\))))++)\\))?|!\\s*+(?<absent>[\\w./-]++)");

  // A comma within parentheses separates values, and not terms.
  private static final Pattern ITEM = Pattern.compile(",((?:[^,(]++|\\([^)]*+\\)?)*+)");

  /** With no values, it asks only for the key. */
  record Term(String key, List<String> values, boolean negated) {
    boolean matches(Map<String, String> labels) {
      return negated
          != (labels.containsKey(key) && (values.isEmpty() || values.contains(labels.get(key))));
    }
  }

  static Stream<String> split(String text) {
    return ITEM.matcher("," + text).results().map(found -> found.group(1).strip());
  }

  static Optional<LabelSelector> of(Stream<String> terms) {
    return ValueType.parseEach(terms, LabelSelector::term).map(LabelSelector::new);
  }

  public boolean matches(Map<String, String> labels) {
    return terms.stream().allMatch(term -> term.matches(labels));
  }

  @Override
  public String toString() {
    return terms.isEmpty() ? "" : terms.toString();
  }

  private static Optional<Term> term(String text) {
    var found = TERM.matcher(text);
    if (!found.matches()) {
      return Optional.empty();
    }
    if (found.group("absent") != null) {
      return Optional.of(new Term(found.group("absent"), List.of(), true));
    }
    var values =
        found.group("sign") != null
            ? List.of(found.group("value"))
            : Stream.ofNullable(found.group("values"))
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .map(String::strip)
                .toList();
    return Optional.of(
        new Term(
            found.group("key"),
            values,
            "!=".equals(found.group("sign")) || "notin".equals(found.group("word"))));
  }
}
