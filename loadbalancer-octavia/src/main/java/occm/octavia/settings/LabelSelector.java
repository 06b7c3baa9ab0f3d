package occm.octavia.settings;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.settings.ValueType;
import occm.core.text.CommaSeparated;

/**
 * A Kubernetes label selector, as {@code kubectl -l} takes it. With no term it matches everything.
 */
record LabelSelector(List<Term> terms) {
  static final ValueType<LabelSelector> TYPE =
      ValueType.of(
          ValueType.Kind.TEXT,
          "a label selector such as team=web,tier notin (system)",
          LabelSelector::parse);

  private static final Pattern TERM =
      Pattern.compile(
          "(?<key>[\\w./-]++)(?:\\s*+(?<sign>==?|!=)\\s*+(?<value>[\\w.-]*+)|\\s++(?<word>in|notin)\\s*+\\((?<values>[\\w.,\\s-]++)\\))?|!\\s*+(?<absent>[\\w./-]++)");

  /** With no values, it asks only for the key. */
  record Term(String key, List<String> values, boolean negated) {
    boolean matches(Map<String, String> labels) {
      return negated
          != (labels.containsKey(key) && (values.isEmpty() || values.contains(labels.get(key))));
    }
  }

  static Optional<LabelSelector> parse(String text) {
    // A comma within parentheses separates values, and not terms.
    return ValueType.parseEach(
            Stream.of(text.split(",(?![^()]*\\))", -1)).map(String::strip), LabelSelector::term)
        .map(LabelSelector::new);
  }

  boolean matches(Map<String, String> labels) {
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
            : CommaSeparated.items(requireNonNullElse(found.group("values"), ""));
    return Optional.of(
        new Term(
            found.group("key"),
            values,
            "!=".equals(found.group("sign")) || "notin".equals(found.group("word"))));
  }
}
