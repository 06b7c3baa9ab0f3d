package occm.openstack.access;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import occm.openstack.config.ConfigException;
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

/**
 * A YAML node with aliases and merge keys resolved. Every scalar stays the text that was written,
 * so a password such as 007 or 1e3 is not taken for a number.
 *
 * @param text empty unless the node is a scalar other than null
 * @param fields empty unless the node is a mapping
 */
record YamlTree(String text, Map<String, YamlTree> fields) {
  static final YamlTree NOTHING = new YamlTree("", Map.of());

  private static final int DEEPEST = 40;
  private static final int MOST_NODES = 100_000;
  private static final Pattern INDENT = Pattern.compile("(?m)^[ \\t\\xA0]++(?=[^#\\s])");
  private static final Set<String> NULLS = Set.of("~", "null", "Null", "NULL");

  static YamlTree parse(String file, String written) {
    var yaml = indentedWithSpaces(written);
    // One buffer for the whole text: the reader copies what it holds at each refill.
    var settings =
        LoadSettings.builder()
            .setMaxAliasesForCollections(MOST_NODES)
            .setBufferSize(yaml.length() + 2)
            .build();
    try {
      var expansion = new Expansion(file);
      expansion.checkNesting(new Parse(settings), yaml);
      for (var document : new Compose(settings).composeAllFromString(yaml)) {
        var tree = expansion.of(document, 0);
        if (!tree.fields().isEmpty()) {
          return tree;
        }
      }
      return NOTHING;
    } catch (YamlEngineException failure) {
      // The library's message quotes the line, which may hold a secret.
      var line =
          failure instanceof MarkedYamlEngineException marked
              ? marked.getProblemMark().map(mark -> ":" + (mark.getLine() + 1)).orElse("")
              : "";
      throw new ConfigException(
          file + line + ": this is not valid YAML.",
          "Indent with spaces and not tabs, put a space after each colon, and put values with punctuation in single quotes.");
    }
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

  /** The name may be written in any case, and with {@code -} for {@code _}. */
  YamlTree field(String name) {
    var exact = fields.get(name);
    return exact != null
        ? exact
        : fields.entrySet().stream()
            .filter(field -> field.getKey().replace('-', '_').equalsIgnoreCase(name))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(NOTHING);
  }

  @Override
  public String toString() {
    return "YAML node";
  }

  /** Expands aliases, and refuses a small file that would expand to a huge or endless tree. */
  private static final class Expansion {
    private final String file;
    private int nodes;

    Expansion(String file) {
      this.file = file;
    }

    /** The library's composer is recursive, so check the depth first, from the parser's events. */
    void checkNesting(Parse parser, String yaml) {
      int depth = 0;
      int events = 0;
      for (var event : parser.parseString(yaml)) {
        depth +=
            event instanceof CollectionStartEvent
                ? 1
                : event instanceof CollectionEndEvent ? -1 : 0;
        requireWithinLimits(depth, ++events);
      }
    }

    YamlTree of(Node node, int depth) {
      requireWithinLimits(depth, ++nodes);
      var fields = new LinkedHashMap<String, YamlTree>();
      if (node instanceof ScalarNode scalar) {
        return scalar.isPlain() && NULLS.contains(scalar.getValue())
            ? NOTHING
            : new YamlTree(scalar.getValue(), fields);
      } else if (node instanceof SequenceNode sequence) {
        // Sequences matter only as the value of a merge key, where the earlier mapping wins.
        sequence
            .getValue()
            .forEach(item -> of(item, depth + 1).fields().forEach(fields::putIfAbsent));
      } else if (node instanceof MappingNode mapping) {
        for (var pair : mapping.getValue()) {
          var name = of(pair.getKeyNode(), depth + 1).text();
          var value = of(pair.getValueNode(), depth + 1);
          if (name.equals("<<")) {
            value.fields().forEach(fields::putIfAbsent);
          } else {
            fields.put(name, value);
          }
        }
      }
      return new YamlTree("", fields);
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
}
