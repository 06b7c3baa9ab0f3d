package occm.octavia.settings.value;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.settings.ValueType;

/**
 * A label selector for the Nodes of a pool. As in the Go controller, {@code key=} asks only for the
 * key, an empty term is skipped, and of a key's {@code key} and {@code key=value} terms the last
 * counts.
 */
public record NodeSelector(String text, LabelSelector selector) {
  public static final NodeSelector ANY = new NodeSelector("", new LabelSelector(List.of()));

  /** For a malformed selector, so that a pool gains no Node by a typo. */
  public static final NodeSelector NONE =
      new NodeSelector("", LabelSelector.of(Stream.of("a", "!a")).orElseThrow());

  public static final ValueType<NodeSelector> TYPE =
      ValueType.of(
          ValueType.Kind.TEXT,
          "a label selector such as pool=web,zone notin (a,b)",
          NodeSelector::parse);

  private static final Pattern EQUALITY = Pattern.compile("([\\w./-]++) *+(?:= *+|$)(.*)");

  private static Optional<NodeSelector> parse(String text) {
    var written =
        LabelSelector.split(text.replaceAll("\\p{javaWhitespace}", " "))
            .filter(term -> !term.isEmpty())
            .distinct()
            .toList();
    var terms = new TreeMap<String, String>();
    for (var term : written) {
      var found = EQUALITY.matcher(term);
      if (found.matches()) {
        var key = found.group(1);
        terms.put(key, found.group(2).isEmpty() ? key : key + "=" + found.group(2));
      } else {
        terms.put(term, term);
      }
    }
    return LabelSelector.of(written.stream())
        .flatMap(_ -> LabelSelector.of(terms.values().stream()))
        .map(selector -> new NodeSelector(String.join(",", terms.values()), selector));
  }

  public boolean matches(Map<String, String> labels) {
    return selector.matches(labels);
  }

  @Override
  public String toString() {
    return text;
  }
}
