package occm.app.command;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import occm.app.command.access.Connections;
import occm.app.command.adopt.AdoptCommand;
import occm.app.command.check.CheckCommand;
import occm.app.command.explain.ExplainCommand;
import occm.app.command.orphans.OrphansCommand;
import occm.app.command.plan.PlanCommand;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Terminal;
import occm.app.flags.CommandFlags;
import occm.app.flags.FlagReference;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;
import occm.app.flags.Subcommand;
import occm.app.log.Logging;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;

/** Exits with 0 if all is well, 1 if the command could not run, and 2 if it has findings. */
public record Commands(Map<String, String> environment, Terminal terminal, Logging logging) {
  private static final int DETAIL_FROM = 4;

  /** A first word that is not a flag names a command. */
  public static boolean isCommand(List<String> words) {
    return !words.isEmpty() && !words.getFirst().isEmpty() && !words.getFirst().startsWith("-");
  }

  public int run(List<String> words) throws InterruptedException {
    try {
      var command = Subcommand.named(words.getFirst());
      var given = words.subList(1, words.size());
      var typed = FlagValues.parse(command, given);
      if (typed.get(Flags.HELP)) {
        terminal.printOwn(FlagReference.help(command));
        return 0;
      }
      logging.silence();
      if (typed.get(Flags.VERBOSITY) >= DETAIL_FROM) {
        logging.setVerbosity(typed.get(Flags.VERBOSITY));
      }
      var flags =
          new ImpliedFlags(environment, Path.of("/proc/1/cmdline")).complete(command, given);
      var report = report(command, new Connections(flags, environment, Timekeeper.system()));
      if (flags.get(CommandFlags.OUTPUT).equals("json")) {
        terminal.printJson(report);
      } else {
        report.print(terminal);
      }
      return report.hasFindings() ? 2 : 0;
    } catch (ProblemException failure) {
      terminal.error(failure.problem().message());
      return 1;
    }
  }

  private Report report(Subcommand command, Connections connections) throws InterruptedException {
    return switch (command) {
      case CHECK -> new CheckCommand(connections, terminal).run();
      case PLAN -> new PlanCommand(connections, terminal).run();
      case EXPLAIN -> new ExplainCommand(connections, terminal).run();
      case ADOPT -> new AdoptCommand(connections, terminal).run();
      case ORPHANS -> new OrphansCommand(connections, terminal).run();
    };
  }
}
