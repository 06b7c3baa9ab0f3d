package occm.e2e.benchmark;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * One line of a comparison.
 *
 * @param target the least ratio of the tuned peer's figure to ours that we aim for
 */
record Row(
    String title, int decimals, Function<Result, Optional<Figure>> figure, OptionalDouble target) {
  private static final int USUAL_NODES = 100;

  static List<Row> allOf(Workload workload) {
    return List.of(
        calls(Phase.INITIALISE).aimingAt(20),
        calls(Phase.CREATE).aimingAt(3),
        calls(Phase.ADD_NODE),
        calls(Phase.REPLACE),
        calls(Phase.RESTART).aimingAt(20),
        calls(Phase.IDLE).aimingAt(10),
        calls(Phase.DELETE),
        of("Writes: ", 0, Phase.RESTART, Result.Measure::writes),
        closedPaths(Phase.CREATE),
        closedPaths(Phase.REPLACE),
        seconds(Phase.INITIALISE),
        seconds(Phase.CREATE).aimingAt(2),
        seconds(Phase.ADD_NODE).aimingAt(3),
        seconds(Phase.REPLACE),
        seconds(Phase.DELETE),
        memory().aimingAt(workload.nodes() > USUAL_NODES ? 1 / 1.5 : 1 / 2.5),
        new Row(
            "CPU seconds until it leads",
            2,
            result -> Optional.of(result.startCpu()),
            OptionalDouble.empty()));
  }

  /** The rows that should grow no faster than the cluster, and the write counts to compare with. */
  static List<Row> growing() {
    return List.of(
        memory(),
        calls(Phase.IDLE),
        calls(Phase.RESTART),
        seconds(Phase.CREATE),
        of("Writes: ", 0, Phase.CREATE, Result.Measure::writes),
        seconds(Phase.ADD_NODE),
        of("Writes: ", 0, Phase.ADD_NODE, Result.Measure::writes));
  }

  Optional<Figure> ratio(Result dividend, Result divisor) {
    return figure.apply(dividend).flatMap(above -> figure.apply(divisor).flatMap(above::over));
  }

  private static Row calls(Phase phase) {
    return of("Calls: ", 0, phase, Result.Measure::calls);
  }

  private static Row seconds(Phase phase) {
    return of("Seconds: ", 1, phase, Result.Measure::seconds);
  }

  private static Row closedPaths(Phase phase) {
    return new Row(
        "Closed paths: " + phase.title,
        0,
        result ->
            Optional.ofNullable(result.phases().get(phase)).flatMap(Result.Measure::closedPaths),
        OptionalDouble.empty());
  }

  private static Row memory() {
    return new Row(
        "Peak resident MiB",
        0,
        result -> Optional.of(result.peakMebibytes()),
        OptionalDouble.empty());
  }

  private static Row of(
      String prefix, int decimals, Phase phase, Function<Result.Measure, Figure> figure) {
    return new Row(
        prefix + phase.title,
        decimals,
        result -> Optional.ofNullable(result.phases().get(phase)).map(figure),
        OptionalDouble.empty());
  }

  private Row aimingAt(double ratio) {
    return new Row(title, decimals, figure, OptionalDouble.of(ratio));
  }
}
