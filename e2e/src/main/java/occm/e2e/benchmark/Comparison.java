package occm.e2e.benchmark;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The results at one size: ours, and then the peer's if it ran, the tuned one first.
 *
 * @param targets by the title of their row
 */
record Comparison(Workload workload, List<Result> results, Map<String, Target> targets) {
  Result ours() {
    return results.getFirst();
  }

  /** The tuned peer's figure divided by ours. */
  Optional<Figure> ratio(Row row) {
    return results.stream().skip(1).findFirst().flatMap(tuned -> row.ratio(tuned, ours()));
  }

  Optional<Target> target(Row row) {
    return Optional.ofNullable(targets.get(row.title()));
  }

  /** Empty if the row has no target, or lacks the figure that the target is about. */
  Optional<String> verdict(Row row) {
    return target(row)
        .flatMap(
            target ->
                switch (target) {
                  case Target.Ratio ratio -> ratio(row).map(ratio::verdict);
                  case Target.AtMost most ->
                      row.figure().apply(ours()).map(ours -> most.verdict(ours, row.decimals()));
                });
  }
}
