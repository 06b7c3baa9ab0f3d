package occm.octavia.model;

import java.util.List;
import java.util.Set;

/**
 * One action of a plan, and when it may run.
 *
 * @param id its place in the plan
 * @param after the steps that must have finished first
 * @param repairs the label of the child in ERROR that it repairs, or empty
 */
public record Step(int id, Action action, Set<Integer> after, OnFailure onFailure, String repairs) {
  /** What becomes of the later steps that do not wait for this one, if it fails. */
  public enum OnFailure {
    CONTINUE,
    CONTINUE_IF_REFUSED,
    STOP
  }

  public String describe() {
    return action.summary().text();
  }

  public boolean is(Class<? extends Action> type) {
    return type.isInstance(action);
  }

  public static boolean any(List<Step> steps, Class<? extends Action> type) {
    return steps.stream().anyMatch(step -> step.is(type));
  }
}
