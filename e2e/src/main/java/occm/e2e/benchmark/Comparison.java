package occm.e2e.benchmark;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The results at one size: those of our builds, the JVM first, and the peer's, the tuned one first.
 */
record Comparison(Workload workload, List<Result> ours, List<Result> peers) {
  List<Result> results() {
    return Stream.concat(ours.stream(), peers.stream()).toList();
  }

  /** The tuned peer's figure divided by that of one of our builds. */
  Optional<Figure> ratio(Row row, Result build) {
    return peers.stream().findFirst().flatMap(tuned -> row.ratio(tuned, build));
  }
}
