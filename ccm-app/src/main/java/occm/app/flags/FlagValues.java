package occm.app.flags;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A command line whose every value has been checked. */
public final class FlagValues {
  private final Map<Flag<?>, List<String>> given;

  private final List<String> operands;

  private FlagValues(Map<Flag<?>, List<String>> given, List<String> operands) {
    this.given = given;
    this.operands = operands;
  }

  /** Throws {@link FlagException} on an unknown flag, a bad value or a stray word. */
  public static FlagValues parse(List<String> words) {
    return parse(words, List.of(), false);
  }

  /** The words after a command's name, which may hold the controller's flags too. */
  public static FlagValues parse(Subcommand command, List<String> words) {
    return parse(words, command.flags(), command.takesOperands());
  }

  private static FlagValues parse(List<String> words, List<Flag<?>> more, boolean takesOperands) {
    var known = new ArrayList<>(IgnoredFlags.flagsOf(Flags.GROUPS));
    known.addAll(IgnoredFlags.flagsOf(IgnoredFlags.GROUPS));
    known.addAll(more);
    var operands = new ArrayList<String>();
    var given =
        PflagSyntax.split(words, known, takesOperands ? operands::add : PflagSyntax::refuseOperand);
    var arguments = new FlagValues(given, List.copyOf(operands));
    arguments.given.keySet().forEach(arguments::get);
    return arguments;
  }

  /** The words that belong to no flag. */
  public List<String> operands() {
    return operands;
  }

  public boolean isGiven(Flag<?> flag) {
    return given.containsKey(flag);
  }

  public <T> T get(Flag<T> flag) {
    var values = texts(flag);
    return flag.type()
        .parseAll(values.stream())
        .orElseThrow(
            () ->
                new FlagException(
                    "The flag %s cannot be \"%s\".".formatted(flag, String.join(",", values)),
                    "It must be %s.".formatted(flag.type().expected())));
  }

  /** Each flag that has an effect, with its value as text. */
  public Map<String, String> effective() {
    var settings = new TreeMap<String, String>();
    IgnoredFlags.flagsOf(Flags.GROUPS)
        .forEach(flag -> settings.put(flag.toString(), String.valueOf(get(flag))));
    return settings;
  }

  /** The flags that were given and change nothing. */
  public List<String> ignored() {
    return namesOfGiven(IgnoredFlags.flagsOf(IgnoredFlags.GROUPS));
  }

  /** What would stop upstream's binary after a rollback, as far as can be told. */
  public List<String> refusedUpstream() {
    var refused = new ArrayList<>(givenYetRefusedUpstream());
    if (!isGiven(Flags.CLOUD_PROVIDER)) {
      refused.add("no " + Flags.CLOUD_PROVIDER);
    }
    return refused;
  }

  public List<String> givenYetRefusedUpstream() {
    var refused = new ArrayList<>(namesOfGiven(IgnoredFlags.RETIRED.flags()));
    if (get(Flags.LOGGING_FORMAT).equals("json")) {
      refused.add(Flags.LOGGING_FORMAT + "=json");
    }

    return refused;
  }

  private List<String> texts(Flag<?> flag) {
    return given.getOrDefault(flag, List.of(flag.fallback()));
  }

  private List<String> namesOfGiven(List<Flag<?>> flags) {
    return flags.stream().filter(given::containsKey).map(Flag::toString).toList();
  }
}
