package occm.app.flags;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import occm.core.text.NearestName;

/** What the launcher can do besides running the controller. */
public enum Subcommand {
  CHECK(
      "",
      "Tests the configuration against the cloud and the cluster.",
      CommandFlags.OFFLINE,
      CommandFlags.ROLLBACK,
      CommandFlags.METADATA,
      CommandFlags.SERVICE_ACCOUNT),
  PLAN(
      "",
      "Prints what the controller would change now.",
      CommandFlags.FILENAME,
      CommandFlags.NAMESPACE),
  EXPLAIN(
      " NAMESPACE/SERVICE", "Shows a Service's path, settings and faults.", CommandFlags.NAMESPACE),
  ORPHANS(
      " [ID...]",
      "Lists or deletes what no Service wants.",
      CommandFlags.DELETE,
      CommandFlags.YES,
      CommandFlags.ALL,
      CommandFlags.CLUSTER_TAG),
  ADOPT(
      " [ID|TAG...]",
      "Gives restored Services their load balancers.",
      CommandFlags.APPLY,
      CommandFlags.YES);

  private final String operands;
  private final String summary;

  @SuppressWarnings("ImmutableEnumChecker") // The list and its flags never change.
  private final List<Flag<?>> flags;

  Subcommand(String operands, String summary, Flag<?>... own) {
    this.operands = operands;
    this.summary = summary;
    this.flags = Stream.concat(Stream.of(own), Stream.of(CommandFlags.OUTPUT)).toList();
  }

  public static Subcommand named(String word) {
    var words = Stream.of(values()).map(Subcommand::word).toList();
    if (!words.contains(word)) {
      throw new FlagException(
          "\"%s\" is no command, and belongs to no flag.".formatted(word),
          NearestName.to(word, words)
              .map("Did you mean %s?"::formatted)
              .orElse("The commands are " + String.join(", ", words) + "."));
    }
    return values()[words.indexOf(word)];
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  String usage() {
    return word() + operands;
  }

  boolean takesOperands() {
    return !operands.isEmpty();
  }

  String summary() {
    return summary;
  }

  List<Flag<?>> flags() {
    return flags;
  }
}
