package occm.e2e.benchmark;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Prints results side by side, as Markdown. The first is ours, and the second is compared with it.
 */
record Table(Workload workload, List<Result> results) {
  private record Cell(double value, boolean lowerBound) {}

  String render() {
    var rows = new ArrayList<String>();
    rows.add(
        "| %d Nodes, %d Services | %s | %s / %s |"
            .formatted(
                workload.nodes(),
                workload.services(),
                results.stream().map(result -> result.contender().name()).collect(joining(" | ")),
                results.get(1).contender().name(),
                results.getFirst().contender().name()));
    rows.add("|---|" + "--:|".repeat(results.size() + 1));
    for (var phase : Phase.values()) {
      rows.add(row("Calls: " + phase.title, "%,.0f", phase, Result.Measure::calls));
    }
    rows.add(row("Writes: restart", "%,.0f", Phase.RESTART, Result.Measure::writes));
    for (var phase :
        List.of(Phase.INITIALISE, Phase.CREATE, Phase.ADD_NODE, Phase.REPLACE, Phase.DELETE)) {
      rows.add(row("Seconds: " + phase.title, "%.1f", phase, measure -> seconds(measure.time())));
    }
    rows.add(
        row(
            "Peak resident MiB",
            "%.0f",
            result -> Optional.of(new Cell(result.peakKibibytes() / 1024.0, false))));
    rows.add(
        row(
            "CPU seconds until it leads",
            "%.2f",
            result -> Optional.of(new Cell(seconds(result.startCpu()), false))));
    rows.add(
        "%nThe delays and the default caps allow no less than %.1f s to create the Services."
            .formatted(seconds(workload.leastTimeToCreate())));
    return String.join("\n", rows);
  }

  private String row(
      String title, String format, Phase phase, ToDoubleFunction<Result.Measure> value) {
    return row(
        title,
        format,
        result ->
            Optional.ofNullable(result.phases().get(phase))
                .map(measure -> new Cell(value.applyAsDouble(measure), measure.cutOff())));
  }

  private String row(String title, String format, Function<Result, Optional<Cell>> cellOf) {
    var cells = results.stream().map(cellOf).toList();
    var ratio =
        cells
            .getFirst()
            .filter(ours -> ours.value() > 0 && !ours.lowerBound())
            .flatMap(
                ours ->
                    cells
                        .get(1)
                        .map(
                            peer ->
                                show(
                                    "%.2f",
                                    new Cell(peer.value() / ours.value(), peer.lowerBound()))));
    return "| %s | %s | %s |"
        .formatted(
            title,
            cells.stream()
                .map(cell -> cell.map(found -> show(format, found)).orElse("not reached"))
                .collect(joining(" | ")),
            ratio.orElse(""));
  }

  private static String show(String format, Cell cell) {
    return (cell.lowerBound() ? "more than " : "")
        + String.format(Locale.ROOT, format, cell.value());
  }

  private static double seconds(Duration time) {
    return time.toMillis() / 1000.0;
  }
}
