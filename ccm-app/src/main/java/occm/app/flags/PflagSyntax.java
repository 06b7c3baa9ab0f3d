package occm.app.flags;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import occm.core.text.NearestName;
import picocli.CommandLine;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Splits a command line into each flag's values, with picocli set to behave as pflag does. */
final class PflagSyntax {
  private static final String SEE_HELP = "See --help for the flags.";
  private static final IParameterPreprocessor BARE_MEANS_TRUE =
      (rest, _, _, match) -> {
        if (!"=".equals(match.get("separator"))) {
          rest.push("true");
        }
        return false;
      };

  private PflagSyntax() {}

  /** Holds only the flags that were given. */
  static Map<Flag<?>, List<String>> split(
      List<String> words, List<Flag<?>> flags, Consumer<String> operands) {
    var command = CommandSpec.create();
    flags.forEach(flag -> command.addOption(option(flag)));
    var strays =
        PositionalParamSpec.builder().index("0..*").arity("0..*").type(String[].class).build();
    command.addPositional(strays);
    command
        .interpolateVariables(false)
        .parser()
        .expandAtFiles(false)
        .allowOptionsAsOptionParameters(true);
    try {
      new CommandLine(command).parseArgs(words.toArray(String[]::new));
    } catch (UnmatchedArgumentException unknown) {
      throw unknown(unknown.getUnmatched().getFirst(), flags);
    } catch (MissingParameterException bare) {
      var name = ((OptionSpec) bare.getMissing().getFirst()).longestName();
      throw new FlagException(
          "The flag %s has no value.".formatted(name), "Write %s=VALUE.".formatted(name));
    } catch (ParameterException malformed) {
      throw new FlagException(malformed.getMessage() + ".", SEE_HELP);
    }
    strays.originalStringValues().forEach(operands);
    var values = new LinkedHashMap<Flag<?>, List<String>>();
    flags.forEach(
        flag -> values.put(flag, command.findOption(flag.toString()).originalStringValues()));
    values.values().removeIf(List::isEmpty);
    return values;
  }

  /**
   * An unset variable in a template leaves an empty argument. Upstream accepts that, so we do too.
   */
  static void refuseOperand(String stray) {
    if (!stray.isEmpty()) {
      throw new FlagException(
          "The argument \"%s\" belongs to no flag.".formatted(stray),
          "A switch takes its value after =, as in --leader-elect=false. " + SEE_HELP);
    }
  }

  private static OptionSpec option(Flag<?> flag) {
    var name = flag.toString();
    var names =
        switch (name) {
          case "--v", "--help", "--output", "--filename", "--namespace" ->
              new String[] {name, name.substring(1, 3)};
          default -> new String[] {name};
        };
    var option = OptionSpec.builder(names).arity("1").type(String[].class);
    return (flag.isSwitch() ? option.preprocessor(BARE_MEANS_TRUE) : option).build();
  }

  /** Leaves out the value, which may be a secret meant for another program. */
  private static FlagException unknown(String word, List<Flag<?>> flags) {
    var name = word.split("=", 2)[0];
    var advice =
        NearestName.to(name, flags.stream().map(Flag::toString).toList())
            .map("Did you mean %s?"::formatted)
            .orElse("Remove it. " + SEE_HELP);
    return new FlagException("Unknown flag %s.".formatted(name), advice);
  }
}
