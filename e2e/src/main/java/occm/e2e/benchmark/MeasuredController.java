package occm.e2e.benchmark;

import java.nio.file.Path;
import java.util.List;
import occm.e2e.Repository;

/**
 * A controller to measure, and the flags that it runs with.
 *
 * @param finishes whether it goes on, with the cloud's delays lifted, once a phase is cut off
 */
public record MeasuredController(String name, Path binary, List<String> flags, boolean finishes) {
  static MeasuredController ours(Path launcher) {
    return new MeasuredController(
        Repository.isNative(launcher) ? "Native" : "JVM", launcher, List.of(), true);
  }

  static MeasuredController tuned(Path peer) {
    return new MeasuredController(
        "Upstream, tuned",
        peer,
        List.of("--concurrent-service-syncs=10", "--concurrent-node-syncs=10"),
        true);
  }

  /** Stops at the first cut-off: its one worker would need hours for a large cluster. */
  static MeasuredController untuned(Path peer) {
    return new MeasuredController("Upstream", peer, List.of(), false);
  }
}
