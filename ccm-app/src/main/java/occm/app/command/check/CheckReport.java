package occm.app.command.check;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import occm.app.command.terminal.Cell;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Style;
import occm.app.command.terminal.Terminal;

/**
 * The outcome of each check that could be made.
 *
 * @param clusterTag empty if the cluster was not read
 */
record CheckReport(String clusterTag, List<Line> checks) implements Report {
  static final String OK = "ok";
  static final String WARNING = "warning";
  static final String FAILED = "failed";

  record Line(
      String name,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) String region,
      String status,
      String detail,
      String fix) {
    boolean failed() {
      return status.equals(FAILED);
    }
  }

  @Override
  public boolean hasFindings() {
    return checks.stream().anyMatch(Line::failed);
  }

  @Override
  public void print(Terminal terminal) {
    var rows = new ArrayList<List<Cell>>();
    for (var line : checks) {
      var style = line.failed() ? Style.BAD : line.status().equals(OK) ? Style.GOOD : Style.NOTABLE;
      rows.add(
          List.of(
              style.of(line.status()),
              Style.STRONG.of(Report.inRegion(line.name(), line.region())),
              Style.PLAIN.of(line.detail())));
      if (!line.fix().isEmpty()) {
        rows.add(List.of(Style.PLAIN.of(""), Style.FAINT.of("fix"), Style.PLAIN.of(line.fix())));
      }
    }
    terminal.table(rows);
    terminal.line();
    long failures = checks.stream().filter(Line::failed).count();
    long warnings = checks.stream().filter(line -> line.status().equals(WARNING)).count();
    var warned = warnings == 0 ? "." : ", with " + Report.count(warnings, "warning") + ".";
    terminal.line(
        failures == 0
            ? Style.GOOD.of("All checks passed" + warned)
            : Style.BAD.of(Report.count(failures, "check") + " failed" + warned));
  }
}
