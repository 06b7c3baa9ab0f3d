package occm.octavia.faults;

import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import occm.core.safety.Mode;
import occm.octavia.faults.check.EndStateCheck;
import occm.octavia.faults.check.Violation;
import occm.octavia.faults.check.Violation.Rule;
import occm.sim.model.Quota;

/** Plays a history, ends its faults, and checks the state that the controller then reaches. */
final class HistoryRun {
  private static final int DRIFT_CHECK = 120;
  private static final int MOST_CHECKS = 14;

  final Environment env;
  private final History history;

  /** How many Services ended blocked, with the right reason in their condition. */
  int reported;

  HistoryRun(History history, Interceptor interceptor) {
    this.history = history;
    this.env = new Environment(history, interceptor);
  }

  Optional<Violation> run() {
    try {
      env.play(history.events());
      endFaults();
      reported = converge();
      requireNoWriteAfterRestart();
      tearDown();
      return Optional.empty();
    } catch (Violation violation) {
      return Optional.of(violation);
    }
  }

  private void endFaults() {
    env.checker.log("The faults end");
    env.writeFaults.clear();
    env.mode = Mode.REPAIR;
    env.cloud.faults().clear();
    Stream.of(Quota.values()).forEach(quota -> env.cloud.settings().quota(quota, -1));
    env.run(DRIFT_CHECK / 2);
  }

  /** Until a whole drift check has written nothing, and the end state is right. */
  private int converge() {
    for (int check = 1; ; check++) {
      int before = env.checker.cloudWrites + env.checker.kubeWrites;
      env.run(DRIFT_CHECK);
      boolean quiet = before == env.checker.cloudWrites + env.checker.kubeWrites;
      require(
          quiet || check < MOST_CHECKS, "it still writes after " + MOST_CHECKS + " drift checks");
      try {
        if (quiet) {
          return EndStateCheck.check(env.facts());
        }
      } catch (Violation violation) {
        if (check == MOST_CHECKS) {
          throw violation;
        }
      }
    }
  }

  /** A blocked Service may retry and be refused, and stripped annotations are written again. */
  private void requireNoWriteAfterRestart() {
    var checker = env.checker;
    IntSupplier writes =
        () ->
            checker.cloudWrites
                + (reported > 0
                    ? 0
                    : checker.refusedWrites
                        + (env.truth.annotationsWereStripped ? 0 : checker.kubeWrites));
    int before = writes.getAsInt();
    checker.log("One more pass");
    env.stop();
    env.run(10);
    require(writes.getAsInt() == before, "one more pass wrote");
  }

  /** With no Service left, whatever the cluster made is a leak. */
  private void tearDown() {
    env.checker.log("Every Service is deleted");
    env.play(Histories.SERVICES.stream().<Event>map(ServiceEvent.Delete::new).toList());
    for (int round = 1; round <= MOST_CHECKS && env.kube.services().size() > 1; round++) {
      if (round > 1) {
        new CloudEvent.OperatorRepairs().apply(env);
      }
      env.run(round * 20);
    }
    if (EndStateCheck.check(env.facts()) > 0) {
      throw new Violation(Rule.NOTHING_LEFT_OVER, "a deleted Service is still there");
    }
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new Violation(Rule.STOPS_WRITING, message);
    }
  }
}
