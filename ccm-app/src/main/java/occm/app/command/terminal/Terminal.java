package occm.app.command.terminal;

import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.text.Printable;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Reports go to standard output; progress, questions and errors to standard error. */
public final class Terminal {
  private static final String CLEAR_LINE = "\r\033[K";
  private static final int PROGRESS_WIDTH = 72;

  private final InputStream in;
  private final PrintStream out;
  private final PrintStream err;
  private final boolean interactive;
  private final boolean coloured;

  public Terminal(
      InputStream in,
      PrintStream out,
      PrintStream err,
      boolean isTerminal,
      Map<String, String> environment) {
    this.in = in;
    this.out = out;
    this.err = err;
    this.interactive = isTerminal && !"dumb".equals(environment.get("TERM"));
    this.coloured = interactive && environment.getOrDefault("NO_COLOR", "").isEmpty();
  }

  /** Always UTF-8, since a container seldom has a locale. */
  public static Terminal ofProcess() {
    return new Terminal(
        System.in,
        new PrintStream(System.out, true, StandardCharsets.UTF_8),
        new PrintStream(System.err, true, StandardCharsets.UTF_8),
        Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent(),
        System.getenv());
  }

  /** The same terminal, but printing to standard error, so that the text stays out of a report. */
  public Terminal aside() {
    return new Terminal(in, err, err, interactive, coloured ? Map.of() : Map.of("NO_COLOR", "1"));
  }

  public void line(Cell... cells) {
    table(List.of(List.of(cells)));
  }

  /** Aligns the columns. A row's last cell does not widen its column. */
  public void table(List<List<Cell>> rows) {
    var widths = new HashMap<Integer, Integer>();
    for (var row : rows) {
      for (int column = 0; column < row.size() - 1; column++) {
        widths.merge(column, row.get(column).width(), Math::max);
      }
    }
    var text = new StringBuilder();
    for (var row : rows) {
      var line = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        var cell = row.get(column);
        int width = widths.getOrDefault(column, 0);
        line.append(cell.render(coloured))
            .append(" ".repeat(width == 0 ? 0 : Math.max(0, width - cell.width()) + 2));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    printOwn(text.toString());
  }

  /** Each problem's cause, with its fix below. */
  public void problems(List<Problem> errors, List<Problem> warnings) {
    var rows = new ArrayList<List<Cell>>();
    errors.forEach(problem -> rows.addAll(rows(Style.BAD.of("error"), problem)));
    warnings.stream()
        .filter(problem -> !errors.contains(problem))
        .forEach(problem -> rows.addAll(rows(Style.NOTABLE.of("warning"), problem)));
    table(rows);
  }

  public void printJson(Report report) {
    var separators =
        Separators.createDefaultInstance()
            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("");
    printOwn(
        JsonMapper.builder()
                .addModule(new SimpleModule().addSerializer(String.class, new AbridgedString()))
                .build()
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .with(
                    new DefaultPrettyPrinter(separators)
                        .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE))
                .writeValueAsString(report)
            + "\n");
  }

  /**
   * Prints without sanitizing, so the text must already be free of untrusted control characters.
   */
  public void printOwn(String text) {
    progress("");
    out.print(text);
    out.flush();
  }

  /** Shows what is going on, until something else is printed. */
  public synchronized void progress(String activity) {
    if (interactive) {
      err.print(
          CLEAR_LINE + Style.FAINT.of(Printable.line(activity, PROGRESS_WIDTH)).render(coloured));
      err.flush();
    }
  }

  public void error(String message) {
    aside().line(Style.BAD.of("error"), Style.PLAIN.of(message));
  }

  /** Empty if the input has ended. */
  public Optional<String> ask(String ownQuestion) {
    aside().printOwn(ownQuestion + " ");
    try {
      var answer =
          Optional.ofNullable(
              new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8)).readLine());
      aside().printOwn(interactive && answer.isPresent() ? "" : "\n");
      return answer.map(String::strip);
    } catch (IOException closed) {
      return Optional.empty();
    }
  }

  private static List<List<Cell>> rows(Cell label, Problem problem) {
    var cause = List.of(label.behind("  "), Style.PLAIN.of(problem.cause()));
    return problem.fix().isEmpty()
        ? List.of(cause)
        : List.of(
            cause, List.of(Style.FAINT.of("fix").behind("  "), Style.PLAIN.of(problem.fix())));
  }
}
