package occm.app.command.check;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import occm.app.command.terminal.Terminal;
import occm.core.problem.ProblemException;

/** Gathers the lines of the report. */
final class Checklist {
  private final List<CheckReport.Line> lines = new ArrayList<>();
  private final Terminal terminal;

  Checklist(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Reports a ProblemException as a failure of this check. Returns whether the check passed. */
  boolean run(String name, Consumer<Check> body) {
    terminal.progress("Checking: " + name);
    int before = lines.size();
    var check = new Check(name, lines::add);
    try {
      body.accept(check);
    } catch (ProblemException failure) {
      check.fail(failure.problem());
    }
    return lines.stream().skip(before).noneMatch(CheckReport.Line::failed);
  }

  List<CheckReport.Line> lines() {
    return List.copyOf(lines);
  }
}
