package occm.e2e.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Prints comparisons as Markdown. */
final class Table {
  private Table() {}

  static String of(Comparison comparison) {
    var heading = new ArrayList<>(List.of(comparison.workload().title()));
    comparison.results().forEach(result -> heading.add(result.measured().name()));
    heading.addAll(List.of("Tuned ÷ ours", "Target"));
    return render(
        heading, Row.allOf(comparison.workload()).stream().map(row -> cells(row, comparison)));
  }

  /** How our figures grow from one size to another. */
  static String growth(Comparison small, Comparison large) {
    return render(
        List.of("Ours, large ÷ small", "Growth"),
        Row.growing().stream()
            .map(
                row ->
                    List.of(
                        row.title(),
                        row.ratio(large.ours(), small.ours())
                            .map(ratio -> ratio.show(1))
                            .orElse(""))));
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
                        .orElse("not reached")));
    var ratio = comparison.ratio(row);
    cells.add(ratio.map(Figure::showAsRatio).orElse(""));
    cells.add(
        row.target().isPresent()
            ? ratio.map(found -> verdict(found, row.target().getAsDouble())).orElse("")
            : "");
    return cells;
  }

  private static String verdict(Figure ratio, double target) {
    return Figure.exactly(target).show(target < 1 ? 2 : 0)
        + ": "
        + (ratio.value() >= target ? "met" : ratio.lowerBound() ? "not shown" : "**missed**");
  }

  private static String render(List<String> heading, Stream<List<String>> rows) {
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
