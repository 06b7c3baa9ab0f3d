package occm.app.flags;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A command line whose every value has been checked. */
public final class FlagValues {
  private final Map<Flag<?>, List<String>> given;

  private FlagValues(Map<Flag<?>, List<String>> given) {
    this.given = given;
  }

  /** Throws {@link FlagException} on an unknown flag, a bad value or a stray word. */
  public static FlagValues parse(List<String> words) {
    var known = new ArrayList<>(IgnoredFlags.flagsOf(Flags.GROUPS));
    known.addAll(IgnoredFlags.flagsOf(IgnoredFlags.GROUPS));
    var arguments = new FlagValues(PflagSyntax.split(words, known));
    arguments.given.keySet().forEach(arguments::get);
    return arguments;
  }

  public <T> T get(Flag<T> flag) {
    var values = texts(flag);
    return flag.type()
        .reader()
        .apply(values)
        .orElseThrow(
            () ->
                new FlagException(
                    "The flag %s cannot be \"%s\".".formatted(flag, String.join(",", values)),
                    "It must be %s.".formatted(flag.type().expected())));
  }

  /** Each flag that acts, with its value as text. */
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
    var refused = new ArrayList<>(namesOfGiven(IgnoredFlags.RETIRED.flags()));
    if (get(Flags.LOGGING_FORMAT).equals("json")) {
      refused.add(Flags.LOGGING_FORMAT + "=json");
    }
    if (!given.containsKey(Flags.CLOUD_PROVIDER)) {
      refused.add("no " + Flags.CLOUD_PROVIDER);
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
