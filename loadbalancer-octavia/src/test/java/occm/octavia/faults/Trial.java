package occm.octavia.faults;

import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import occm.core.safety.Mode;
import occm.octavia.faults.check.EndState;
import occm.octavia.faults.check.Violation;
import occm.octavia.faults.check.Violation.Rule;
import occm.sim.model.Quota;

/** Plays a history, ends its faults, and has the checker judge what the controller makes of it. */
final class Trial {
  private static final int DRIFT_CHECK = 120;
  private static final int MOST_CHECKS = 14;

  final Stage stage;
  private final History history;

  /** How many Services ended with a report in place of a match. */
  int reported;

  Trial(History history, Seams seams) {
    this.history = history;
    this.stage = new Stage(history, seams);
  }

  Optional<Violation> run() {
    try {
      stage.play(history.events());
      heal();
      reported = converge();
      requireRestAfterRestart();
      tearDown();
      return Optional.empty();
    } catch (Violation violation) {
      return Optional.of(violation);
    }
  }

  private void heal() {
    stage.referee.log("The faults end");
    stage.blows.clear();
    stage.mode = Mode.REPAIR;
    stage.cloud.faults().clear();
    Stream.of(Quota.values()).forEach(quota -> stage.cloud.settings().quota(quota, -1));
    stage.run(DRIFT_CHECK / 2);
  }

  /** Until a whole drift check has written nothing, and the end state is right. */
  private int converge() {
    for (int check = 1; ; check++) {
      int before = stage.referee.cloudWrites + stage.referee.kubeWrites;
      stage.run(DRIFT_CHECK);
      boolean quiet = before == stage.referee.cloudWrites + stage.referee.kubeWrites;
      require(
          quiet || check < MOST_CHECKS, "it still writes after " + MOST_CHECKS + " drift checks");
      try {
        if (quiet) {
          return EndState.check(stage.facts());
        }
      } catch (Violation violation) {
        if (check == MOST_CHECKS) {
          throw violation;
        }
      }
    }
  }

  /** A Service that is held up may ask again and be refused, and stripped annotations come back. */
  private void requireRestAfterRestart() {
    var referee = stage.referee;
    IntSupplier writes =
        () ->
            referee.cloudWrites
                + (reported > 0
                    ? 0
                    : referee.refusedWrites
                        + (stage.ledger.annotationsWereStripped ? 0 : referee.kubeWrites));
    int before = writes.getAsInt();
    referee.log("One more pass");
    stage.stop();
    stage.run(10);
    require(writes.getAsInt() == before, "one more pass wrote");
  }

  /** With no Service left, whatever the cluster made is a leak. */
  private void tearDown() {
    stage.referee.log("Every Service is deleted");
    stage.play(Histories.SERVICES.stream().<Event>map(ServiceEvent.Delete::new).toList());
    for (int round = 1; round <= MOST_CHECKS && stage.kube.services().size() > 1; round++) {
      if (round > 1) {
        new CloudEvent.Mend().happen(stage);
      }
      stage.run(round * 20);
    }
    if (EndState.check(stage.facts()) > 0) {
      throw new Violation(Rule.NOTHING_LEFT_OVER, "a deleted Service is still there");
    }
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new Violation(Rule.COMES_TO_REST, message);
    }
  }
}
