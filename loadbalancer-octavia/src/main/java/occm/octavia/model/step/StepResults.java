package occm.octavia.model.step;

import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;

/**
 * What one run of a plan's steps did.
 *
 * @param pendingId the load balancer that must settle before the next run
 * @param busy Octavia's message, if Octavia refused a write because something was pending
 */
public record StepResults(
    List<Step> done, List<Failure> failures, Optional<String> pendingId, Optional<Problem> busy) {
  /** What is known of a failed step's effect. */
  public enum Effect {
    /** The cloud objected to this very request, and would do so again. */
    OBJECTED,
    /** Nothing was done, and the cause may be temporary. */
    NOT_DONE,
    UNKNOWN,
    TIMED_OUT
  }

  /** {@code abandonedPortIds} are the VIP ports that a failed create may have left, if known. */
  public record Failure(
      Step step,
      Problem problem,
      Effect effect,
      int status,
      Optional<List<String>> abandonedPortIds) {}
}
