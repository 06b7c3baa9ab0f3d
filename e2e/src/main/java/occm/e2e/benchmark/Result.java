package occm.e2e.benchmark;

import static java.util.Comparator.comparingDouble;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The measurements of one controller. The phases after one that it did not finish are missing.
 *
 * @param startCpu from the start of the process until it held the Lease
 */
record Result(
    MeasuredController measured,
    Map<Phase, Measure> phases,
    Figure residentMebibytes,
    Figure anonymousMebibytes,
    Optional<Figure> startCpu) {
  /**
   * One phase. Its time ends when its goal is reached, but later calls and CPU are still counted.
   *
   * @param closedPaths see {@link Environment#closedPaths}; empty if the phase was not finished
   */
  record Measure(
      Figure seconds, Figure cpu, Figure calls, Figure writes, Optional<Figure> closedPaths) {
    private static Measure medianOf(List<Measure> runs) {
      return new Measure(
          Figure.median(runs.stream().map(Measure::seconds)).orElseThrow(),
          Figure.median(runs.stream().map(Measure::cpu)).orElseThrow(),
          Figure.median(runs.stream().map(Measure::calls)).orElseThrow(),
          Figure.median(runs.stream().map(Measure::writes)).orElseThrow(),
          Figure.median(runs.stream().flatMap(run -> run.closedPaths.stream())));
    }
  }

  /**
   * Each figure's median over the runs that measured it. Memory is the highest instead, since a run
   * with fewer phases would flatter it.
   */
  static Result medianOf(List<Result> runs) {
    var phases = new EnumMap<Phase, Measure>(Phase.class);
    for (var phase : Phase.values()) {
      var measures = runs.stream().flatMap(run -> run.of(phase).stream()).toList();
      if (!measures.isEmpty()) {
        phases.put(phase, Measure.medianOf(measures));
      }
    }
    return new Result(
        runs.getFirst().measured,
        phases,
        highest(runs, Result::residentMebibytes),
        highest(runs, Result::anonymousMebibytes),
        Figure.median(runs.stream().flatMap(run -> run.startCpu.stream())));
  }

  Optional<Measure> of(Phase phase) {
    return Optional.ofNullable(phases.get(phase));
  }

  private static Figure highest(List<Result> runs, Function<Result, Figure> figure) {
    return runs.stream().map(figure).max(comparingDouble(Figure::value)).orElseThrow();
  }
}
