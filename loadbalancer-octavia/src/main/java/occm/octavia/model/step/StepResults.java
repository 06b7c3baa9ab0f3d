package occm.octavia.model.step;

import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;

/**
 * What one run of a plan's steps did.
 *
 * @param pendingId the load balancer that must settle before the next run
 * @param busy Octavia's words, if it refused a write because something was pending
 */
public record StepResults(
    List<Step> done, List<Failure> failures, Optional<String> pendingId, Optional<Problem> busy) {
  /** What is known of a failed step's effect. */
  public enum Effect {
    /** The cloud objected to this very request, and would do so again. */
    OBJECTED,
    /** Nothing was done, for a reason that may pass. */
    NOT_DONE,
    UNKNOWN,
    TIMED_OUT
  }

  /**
   * The ports are those that Octavia may have abandoned while it failed a create, if that is known.
   */
  public record Failure(
      Step step,
      Problem problem,
      Effect effect,
      int status,
      Optional<List<String>> abandonedPortIds) {}
}
