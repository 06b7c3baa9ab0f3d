package occm.e2e.benchmark;

import java.nio.file.Path;
import java.util.List;

/**
 * A controller to measure, and the flags that it runs with.
 *
 * @param finishes whether it goes on, with the cloud's delays lifted, once a phase is cut off
 */
record Contender(String name, Path binary, List<String> flags, boolean finishes) {
  static Contender ours(Path launcher) {
    return new Contender("Ours", launcher, List.of(), true);
  }

  static Contender tuned(Path peer) {
    return new Contender(
        "Upstream, tuned",
        peer,
        List.of("--concurrent-service-syncs=10", "--concurrent-node-syncs=10"),
        true);
  }

  /** With one worker, a large cluster takes hours even in a cloud without delays. */
  static Contender untuned(Path peer) {
    return new Contender("Upstream", peer, List.of(), false);
  }
}
