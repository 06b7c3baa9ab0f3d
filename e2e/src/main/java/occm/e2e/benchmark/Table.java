package occm.e2e.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Prints comparisons as Markdown. */
public final class Table {
  private Table() {}

  static String of(Comparison comparison) {
    var heading = new ArrayList<>(List.of(comparison.workload().title()));
    comparison.results().forEach(result -> heading.add(result.measured().name()));
    comparison.ours().forEach(build -> heading.add("Tuned ÷ " + build.measured().name()));
    return render(
        heading,
        Row.all().stream()
            .filter(
                row ->
                    comparison.results().stream()
                        .anyMatch(result -> row.figure().apply(result).isPresent()))
            .map(row -> cells(row, comparison)));
  }

  /** How our figures grow from one size to another. */
  static String growth(Comparison small, Comparison large) {
    var heading = new ArrayList<>(List.of("Large ÷ small"));
    small.ours().forEach(build -> heading.add(build.measured().name()));
    return render(
        heading, Row.growing().stream().map(row -> growth(row, small.ours(), large.ours())));
  }

  private static List<String> growth(Row row, List<Result> small, List<Result> large) {
    var cells = new ArrayList<>(List.of(row.title()));
    for (int build = 0; build < small.size(); build++) {
      cells.add(
          row.ratio(large.get(build), small.get(build)).map(ratio -> ratio.show(1)).orElse(""));
    }
    return cells;
  }

  private static List<String> cells(Row row, Comparison comparison) {
    var cells = new ArrayList<>(List.of(row.title()));
    comparison
        .results()
        .forEach(
            result ->
                cells.add(
                    row.figure()
                        .apply(result)
                        .map(figure -> figure.show(row.decimals()))
                        .orElse("–")));
    comparison
        .ours()
        .forEach(
            build -> cells.add(comparison.ratio(row, build).map(Figure::showAsRatio).orElse("")));

    return cells;
  }

  public static String render(List<String> heading, Stream<List<String>> rows) {
    return line(heading)
        + "|---|"
        + "--:|".repeat(heading.size() - 1)
        + "\n"
        + rows.map(Table::line).collect(joining());
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
