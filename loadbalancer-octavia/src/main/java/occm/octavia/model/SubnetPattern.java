package occm.octavia.model;

import static java.util.stream.Collectors.joining;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.text.CommaSeparated;
import occm.core.text.Printable;
import occm.openstack.network.Subnet;

/** Chooses floating subnets by name and by tags. An empty pattern accepts every subnet. */
public final class SubnetPattern {
  public static final String ACCEPTS =
      "a glob, or an RE2 expression after ~, of at most 255 characters and without huge repeats";

  private static final int LONGEST = 255;
  // RE2 matches in linear time, but unrolls nested repeats when it compiles.
  private static final double MOST_REPEATS = 20_000;
  private static final Pattern REPEAT = Pattern.compile("\\{(?:\\d+,)?(\\d+),?\\}");

  private final String text;
  private final Predicate<String> name;
  private final Predicate<List<String>> tags;

  private SubnetPattern(String text, Predicate<String> name, Predicate<List<String>> tags) {
    this.text = text;
    this.name = name;
    this.tags = tags;
  }

  public static Optional<SubnetPattern> parse(String name, String tags) {
    var text =
        Stream.of(name, tags.isEmpty() ? "" : "tags " + tags)
            .filter(part -> !part.isEmpty())
            .collect(joining(" with "));
    return byName(name).map(test -> new SubnetPattern(text, test, byTags(tags)));
  }

  public boolean matches(Subnet subnet) {
    return name.test(subnet.name()) && tags.test(subnet.tags());
  }

  @Override
  public String toString() {
    return Printable.line(text, LONGEST);
  }

  private static Optional<Predicate<String>> byName(String pattern) {
    if (pattern.isEmpty()) {
      return Optional.of(_ -> true);
    }
    boolean negated = pattern.startsWith("!");
    var rest = pattern.substring(negated ? 1 : 0);
    if (rest.length() > LONGEST || (rest.startsWith("~") && repeats(rest) > MOST_REPEATS)) {
      return Optional.empty();
    }
    try {
      var compiled =
          Pattern.compile(rest.startsWith("~") ? rest.substring(1) : globToExpression(rest));
      return Optional.of(name -> compiled.matches(name) != negated);
    } catch (PatternSyntaxException _) {
      return Optional.empty();
    }
  }

  private static double repeats(String expression) {
    double product = 1;
    for (var match = REPEAT.matcher(expression); match.find(); ) {
      product *= Math.max(1, Double.parseDouble(match.group(1)));
    }
    return product;
  }

  /** An unclosed bracket or brace stays unclosed, which the compiler then refuses. */
  private static String globToExpression(String glob) {
    var expression = new StringBuilder();
    int braces = 0;
    boolean inClass = false;
    for (int i = 0; i < glob.length(); i++) {
      char next = glob.charAt(i);
      if (next == '\\' && i + 1 < glob.length()) {
        expression.append(Pattern.quote(String.valueOf(glob.charAt(++i))));
      } else if (inClass) {
        expression.append(next == '!' && glob.charAt(i - 1) == '[' ? '^' : next);
        inClass = next != ']';
      } else {
        inClass = next == '[';
        expression.append(
            switch (next) {
              case '*' -> ".*";
              case '?' -> ".";
              case '[' -> "[";
              case '{' -> "(?:";
              case ',' -> braces > 0 ? "|" : ",";
              case '}' -> braces > 0 ? ")" : "\\}";
              default -> Pattern.quote(String.valueOf(next));
            });
        braces += next == '{' ? 1 : next == '}' && braces > 0 ? -1 : 0;
      }
    }
    return expression.toString();
  }

  private static Predicate<List<String>> byTags(String pattern) {
    boolean negated = pattern.startsWith("!");
    boolean joined = pattern.startsWith("&", negated ? 1 : 0);
    var listed = CommaSeparated.items(pattern.substring((negated ? 1 : 0) + (joined ? 1 : 0)));
    // "!a,b" is "not a, or not b"; "!&a,b" is "not a, and not b".
    return tags -> {
      Predicate<String> holds = tag -> tags.contains(tag) != negated;
      return listed.isEmpty()
          || (joined ? listed.stream().allMatch(holds) : listed.stream().anyMatch(holds));
    };
  }
}
