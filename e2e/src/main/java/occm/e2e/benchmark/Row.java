package occm.e2e.benchmark;

import static occm.e2e.benchmark.Phase.ADD;
import static occm.e2e.benchmark.Phase.CREATE;
import static occm.e2e.benchmark.Phase.DELETE;
import static occm.e2e.benchmark.Phase.IDLE;
import static occm.e2e.benchmark.Phase.INITIALISE;
import static occm.e2e.benchmark.Phase.REPLACE;
import static occm.e2e.benchmark.Phase.RESTART;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** One line of a comparison. */
record Row(String title, int decimals, Function<Result, Optional<Figure>> figure) {
  static final Row RESIDENT =
      new Row("Peak resident MiB", 0, result -> Optional.of(result.residentMebibytes()));
  static final Row ANONYMOUS =
      new Row("Peak anonymous MiB", 0, result -> Optional.of(result.anonymousMebibytes()));
  static final Row START_CPU = new Row("CPU seconds until it leads", 2, Result::startCpu);

  static List<Row> all() {
    var every = List.of(INITIALISE, CREATE, ADD, REPLACE, RESTART, IDLE, DELETE);
    return Stream.of(
            every.stream().map(Row::calls),
            Stream.of(CREATE, ADD, REPLACE, DELETE).map(Row::callsPerWrite),
            Stream.of(writes(RESTART), writes(IDLE)),
            Stream.of(CREATE, REPLACE).map(Row::closedPaths),
            Stream.of(INITIALISE, CREATE, ADD, REPLACE, DELETE).map(Row::seconds),
            every.stream().map(Row::cpu),
            Stream.of(START_CPU, RESIDENT, ANONYMOUS))
        .flatMap(Function.identity())
        .toList();
  }

  static List<Row> charted() {
    return List.of(
        calls(CREATE),
        calls(ADD),
        calls(IDLE),
        calls(DELETE),
        seconds(CREATE),
        seconds(ADD),
        START_CPU,
        RESIDENT);
  }

  /** The rows that should grow no faster than the cluster, and the write counts to compare with. */
  static List<Row> growing() {
    return List.of(
        RESIDENT,
        ANONYMOUS,
        calls(IDLE),
        calls(RESTART),
        seconds(CREATE),
        writes(CREATE),
        seconds(ADD),
        cpu(ADD),
        writes(ADD));
  }

  Optional<Figure> ratio(Result dividend, Result divisor) {
    return figure.apply(dividend).flatMap(above -> figure.apply(divisor).flatMap(above::over));
  }

  static Row calls(Phase phase) {
    return of("Calls: ", 0, phase, measure -> Optional.of(measure.calls()));
  }

  static Row seconds(Phase phase) {
    return of("Seconds: ", 1, phase, measure -> Optional.of(measure.seconds()));
  }

  static Row cpu(Phase phase) {
    return of("CPU seconds: ", 1, phase, measure -> Optional.of(measure.cpu()));
  }

  private static Row writes(Phase phase) {
    return of("Writes: ", 0, phase, measure -> Optional.of(measure.writes()));
  }

  private static Row callsPerWrite(Phase phase) {
    return of("Calls per write: ", 1, phase, measure -> measure.calls().over(measure.writes()));
  }

  private static Row closedPaths(Phase phase) {
    return of("Closed paths: ", 0, phase, Result.Measure::closedPaths);
  }

  private static Row of(
      String prefix, int decimals, Phase phase, Function<Result.Measure, Optional<Figure>> figure) {
    return new Row(prefix + phase.title, decimals, result -> result.of(phase).flatMap(figure));
  }
}
