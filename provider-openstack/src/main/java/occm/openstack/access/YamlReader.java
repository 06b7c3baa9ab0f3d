package occm.openstack.access;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.openstack.config.ConfigException;
import occm.openstack.config.ConfigWarning;
import occm.openstack.config.ConfigWarning.Upstream;
import occm.openstack.config.Invisible;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Parses one YAML file, and names the invisible characters that change its meaning. */
final class YamlReader {
  private static final int DEEPEST = 40;
  private static final int MOST_NODES = 100_000;
  private static final int MOST_WARNINGS = 20;
  private static final Pattern INDENT = Pattern.compile("(?m)^[ \\t\\xA0]++(?=[^#\\s])");
  private static final Pattern COMMENT = Pattern.compile("(?s)[ \\t]*+#.*");
  private static final Pattern SECRET_FIELD = Pattern.compile("(?i)pass|secret|token");
  private static final Set<String> NULLS = Set.of("~", "null", "Null", "NULL");

  private final String file;
  private final List<ConfigWarning> warnings = new ArrayList<>();
  private int nodes;

  YamlReader(String file) {
    this.file = file;
  }

  /** The first document that has fields. */
  YamlTree parse(String written) {
    var yaml = indentedWithSpaces(written);
    try {
      checkSyntax(yaml);
      for (var document : new Compose(settings(yaml)).composeAllFromString(yaml)) {
        var tree = expand(document, 0, false);
        if (!tree.fields().isEmpty()) {
          return tree;
        }
      }
      return YamlTree.NOTHING;
    } catch (YamlEngineException failure) {
      // The library's message quotes the line, which may hold a secret.
      var line = lineOf(failure);
      if (yaml.lines().anyMatch(text -> text.startsWith("```"))) {
        throw new ConfigException(
            file + " has a Markdown code fence.", "Remove the lines that start with ```.");
      }
      throw invisibleCause(yaml, line)
          .orElseGet(
              () ->
                  new ConfigException(
                      file
                          + line.map(number -> ":" + number).orElse("")
                          + ": this is not valid YAML.",
                      "Indent with spaces and not tabs, put a space after each colon, and put values with punctuation in single quotes."));
    }
  }

  /** One for each key or value with an invisible character. */
  List<ConfigWarning> warnings() {
    return List.copyOf(warnings);
  }

  /**
   * Replaces the tabs and no-break spaces that YAML forbids in indentation. A tab mixed with spaces
   * has no certain width, so it is left.
   */
  private static String indentedWithSpaces(String yaml) {
    boolean onlyTabs =
        INDENT.matcher(yaml).results().allMatch(indent -> indent.group().matches("\t++"));
    return INDENT
        .matcher(yaml)
        .replaceAll(indent -> indent.group().replace(onlyTabs ? '\t' : '\u00a0', ' '));
  }

  private static LoadSettings settings(String yaml) {
    // One buffer for the whole text: the reader copies what it holds at each refill.
    return LoadSettings.builder()
        .setMaxAliasesForCollections(MOST_NODES)
        .setBufferSize(yaml.length() + 2)
        .build();
  }

  /**
   * The library's composer is recursive, so the depth is checked here, from the parser's events.
   */
  private void checkSyntax(String yaml) {
    int depth = 0;
    int events = 0;
    for (var event : new Parse(settings(yaml)).parseString(yaml)) {
      depth +=
          event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
      requireWithinLimits(depth, ++events);
    }
  }

  private static Optional<Integer> lineOf(YamlEngineException failure) {
    return failure instanceof MarkedYamlEngineException marked
        ? marked.getProblemMark().map(mark -> mark.getLine() + 1)
        : Optional.empty();
  }

  /**
   * Blames the nearest invisible character above the error, since the parser often notices one only
   * on a later line. It is not to blame if the text without any fails on the same line.
   */
  private Optional<ConfigException> invisibleCause(String yaml, Optional<Integer> errorLine) {
    var lines = yaml.lines().toList();
    int last = Math.min(errorLine.orElse(lines.size()), lines.size());
    return IntStream.iterate(last, number -> number > 0, number -> number - 1)
        .filter(number -> errorLine.isEmpty() || !COMMENT.matcher(lines.get(number - 1)).matches())
        .boxed()
        .flatMap(
            number ->
                Invisible.firstIn(lines.get(number - 1))
                    .map(found -> "%s:%d: the line has %s.".formatted(file, number, found))
                    .stream())
        .findFirst()
        .filter(_ -> failsOn(yaml, errorLine))
        .filter(
            _ ->
                Stream.of(" ", "")
                    .anyMatch(plain -> !failsOn(Invisible.replace(yaml, plain), errorLine)))
        .map(cause -> new ConfigException(cause, "Retype it, with plain spaces."));
  }

  private boolean failsOn(String yaml, Optional<Integer> line) {
    try {
      checkSyntax(yaml);
      return false;
    } catch (YamlEngineException failure) {
      return lineOf(failure).equals(line);
    }
  }

  /** Expands aliases, and refuses a small file that would expand to a huge or endless tree. */
  private YamlTree expand(Node node, int depth, boolean secret) {
    requireWithinLimits(depth, ++nodes);
    var fields = new LinkedHashMap<String, YamlTree>();
    var items = new ArrayList<YamlTree>();
    if (node instanceof ScalarNode scalar) {
      return scalar.isPlain() && NULLS.contains(scalar.getValue())
          ? YamlTree.NOTHING
          : new YamlTree(
              secret ? scalar.getValue() : withoutInvisibleEnds(scalar), Map.of(), List.of());
    } else if (node instanceof SequenceNode sequence) {
      sequence.getValue().forEach(item -> items.add(expand(item, depth + 1, secret)));
      // As the value of a merge key, the earlier mapping wins.
      items.forEach(item -> item.fields().forEach(fields::putIfAbsent));
    } else if (node instanceof MappingNode mapping) {
      for (var pair : mapping.getValue()) {
        var name = expand(pair.getKeyNode(), depth + 1, false).text();
        var value =
            expand(
                pair.getValueNode(),
                depth + 1,
                SECRET_FIELD.matcher(Invisible.replace(name, "")).find());
        if (name.equals("<<")) {
          value.fields().forEach(fields::putIfAbsent);
        } else {
          fields.put(name, value);
        }
      }
    }
    return new YamlTree("", fields, items);
  }

  private String withoutInvisibleEnds(ScalarNode scalar) {
    var text = scalar.getValue();
    var found = Invisible.firstIn(text);
    if (found.isEmpty()) {
      return text;
    }
    var stripped = Invisible.strip(text);
    boolean dropped = !stripped.equals(text);
    var warning =
        new ConfigWarning(
            file + scalar.getStartMark().map(mark -> ":" + (mark.getLine() + 1)).orElse(""),
            "a key or value has %s. %s Retype the line."
                .formatted(
                    found.get(),
                    dropped
                        ? "At either end it is dropped, but the Go controller keeps it."
                        : "It counts as part of the text."),
            dropped ? Upstream.READS_DIFFERENTLY : Upstream.AGREES);
    if (warnings.size() < MOST_WARNINGS && !warnings.contains(warning)) {
      warnings.add(warning);
    }
    return stripped;
  }

  private void requireWithinLimits(int depth, int count) {
    if (depth > DEEPEST || count > MOST_NODES) {
      throw new ConfigException(
          "%s is nested more than %d deep, or has more than %d values once its aliases are expanded."
              .formatted(file, DEEPEST, MOST_NODES),
          "Keep only the cloud that is needed.");
    }
  }
}
