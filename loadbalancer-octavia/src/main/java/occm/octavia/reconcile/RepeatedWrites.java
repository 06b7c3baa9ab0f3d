package occm.octavia.reconcile;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.time.Timekeeper;
import occm.octavia.model.Outcome;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.step.StepResults;
import occm.octavia.plan.Plan;

/** Keeps one owner from repeating a write too soon, or for ever. */
final class RepeatedWrites {
  static final Outcome UNCONFIRMED =
      new Outcome.Progressing(
          "A request to create went unanswered, and may still take effect.", Duration.ofSeconds(4));
  static final Outcome NEUTRON_UNSETTLED =
      Outcome.Failed.of(
          List.of(),
          new Problem(
              Reason.LOAD_BALANCER_UNSETTLED,
              "Neutron accepted each change, yet still differs from the Service.",
              "Check whether something else edits the same resources."));

  private static final int MOST_REPEATS = 3;
  private static final int MOST_BUSY_ANSWERS = 5;

  private final Timekeeper time;
  private final List<UnconfirmedCreate> unconfirmed = new ArrayList<>();
  private String lastWrite = "";
  private int repeats;
  private int busyAnswers;

  RepeatedWrites(Timekeeper time) {
    this.time = time;
  }

  void planned(Plan plan) {
    unconfirmed.removeIf(create -> create.isResolved(plan.input(), time.elapsed()));
    lastWrite = plan.addresses().isEmpty() || !plan.steps().isEmpty() ? lastWrite : "";
  }

  /** Empty if these steps may run now. */
  Optional<Outcome> reasonToWait(Plan plan, List<Step> steps) {
    if (unconfirmed.stream().anyMatch(create -> create.blocks(steps))) {
      return Optional.of(UNCONFIRMED);
    }
    if (repeats < MOST_REPEATS || steps.stream().map(Step::describe).noneMatch(lastWrite::equals)) {
      return Optional.empty();
    }
    // A write that Octavia keeps accepting to no effect gets one more try after each back-off.
    repeats = MOST_REPEATS - 1;
    return Optional.of(
        Outcome.Failed.of(
            plan.errors(),
            new Problem(
                Reason.LOAD_BALANCER_UNSETTLED,
                "Octavia accepts this change, yet it does not hold: %s.".formatted(lastWrite),
                "Check that the provider supports it, and that nothing else edits this load balancer.")));
  }

  /** Present if Octavia keeps answering that the load balancer is busy. */
  Optional<Problem> ran(Plan plan, StepResults result) {
    busyAnswers = result.busy().isPresent() ? busyAnswers + 1 : 0;
    for (var failure : result.failures()) {
      UnconfirmedCreate.of(failure, plan.input(), time.elapsed()).ifPresent(unconfirmed::add);
    }
    for (var step : result.done()) {
      // A repair has a back-off of its own.
      if (step.is(OctaviaAction.class) && step.repairs().isEmpty()) {
        repeats = step.describe().equals(lastWrite) ? repeats + 1 : 1;
        lastWrite = step.describe();
      }
    }
    var fix = "Ask the cloud's operator to reset its provisioning status, or to fail it over.";
    return result
        .busy()
        .filter(_ -> busyAnswers >= MOST_BUSY_ANSWERS)
        .map(last -> last.cause() + " Yet the load balancer is not pending.")
        .map(cause -> new Problem(Reason.LOAD_BALANCER_IMMUTABLE, cause, fix));
  }

  boolean hasUnconfirmedCreate() {
    return !unconfirmed.isEmpty();
  }
}
