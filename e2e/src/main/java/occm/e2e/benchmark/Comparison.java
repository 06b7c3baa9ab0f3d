package occm.e2e.benchmark;

import java.util.List;
import java.util.Optional;

/** The results at one size: ours, and then the peer's if it ran, the tuned one first. */
record Comparison(Workload workload, List<Result> results) {
  Result ours() {
    return results.getFirst();
  }

  /** The tuned peer's figure divided by ours. */
  Optional<Figure> ratio(Row row) {
    return results.stream().skip(1).findFirst().flatMap(tuned -> row.ratio(tuned, ours()));
  }
}
