package occm.e2e.benchmark;

import static occm.e2e.benchmark.Phase.ADD;
import static occm.e2e.benchmark.Phase.CREATE;
import static occm.e2e.benchmark.Phase.DELETE;
import static occm.e2e.benchmark.Phase.IDLE;

import java.util.HashMap;
import java.util.Map;

/** What we aim for in one row. */
sealed interface Target {
  /** The least ratio of the tuned peer's figure to ours. */
  record Ratio(double least) implements Target {
    String verdict(Figure ratio) {
      return "ratio %s: %s"
          .formatted(
              Figure.exactly(least).show(least < 1 ? 2 : 0),
              ratio.value() >= least ? "met" : ratio.lowerBound() ? "not shown" : "**missed**");
    }
  }

  /** The most that our figure may be. */
  record AtMost(double most) implements Target {
    String verdict(Figure ours, int decimals) {
      return "at most %s: %s"
          .formatted(
              Figure.exactly(most).show(decimals),
              ours.value() > most ? "**missed**" : ours.lowerBound() ? "not shown" : "met");
    }
  }

  /** By the title of their row. */
  static Map<String, Target> onARealCloud(Workload workload) {
    if (!workload.is(20, 10)) {
      return Map.of();
    }
    return Map.of(
        Row.calls(CREATE).title(), new Ratio(5),
        Row.calls(ADD).title(), new AtMost(60),
        Row.calls(DELETE).title(), new Ratio(3),
        Row.calls(IDLE).title(), new Ratio(6),
        Row.seconds(CREATE).title(), new Ratio(2),
        Row.seconds(ADD).title(), new Ratio(2),
        Row.RESIDENT.title(), new Ratio(1 / 1.5));
  }

  /** By the title of their row. */
  static Map<String, Target> onTheSimulator(Workload workload) {
    var targets = new HashMap<String, Target>();
    targets.put(Row.START_CPU.title(), new Ratio(1));
    if (workload.is(100, 20)) {
      targets.put(Row.ANONYMOUS.title(), new AtMost(64));
    }
    if (workload.is(1000, 200)) {
      var leastToDelete = Figure.seconds(workload.leastTimeToDelete(), false);
      targets.put(Row.calls(ADD).title(), new AtMost(1000));
      targets.put(Row.cpu(ADD).title(), new AtMost(15));
      targets.put(Row.seconds(DELETE).title(), new AtMost(2 * leastToDelete.value()));
    }
    return targets;
  }
}
