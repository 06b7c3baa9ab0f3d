package occm.app.command.check;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import occm.app.command.access.RegionConnection;
import occm.app.command.terminal.Terminal;
import occm.core.problem.ProblemException;

/** Gathers the lines of the report. */
final class Checklist {
  private final List<CheckReport.Line> lines;
  private final Terminal terminal;
  private final String region;

  Checklist(Terminal terminal) {
    this(new ArrayList<>(), terminal, "");
  }

  private Checklist(List<CheckReport.Line> lines, Terminal terminal, String region) {
    this.lines = lines;
    this.terminal = terminal;
    this.region = region;
  }

  /** Adds to the same report, with the region on each line. */
  Checklist in(RegionConnection other) {
    return new Checklist(lines, terminal, other.label());
  }

  /** Reports a ProblemException as a failure of this check. Returns whether the check passed. */
  boolean run(String name, Consumer<Check> body) {
    terminal.progress("Checking: " + name);
    int before = lines.size();
    var check = new Check(name, region, lines::add);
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
