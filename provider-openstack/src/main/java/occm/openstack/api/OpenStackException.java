package occm.openstack.api;

import occm.core.problem.Problem;
import occm.core.problem.ProblemException;

/** A failed call. Its message has OpenStack's own words and the request ID. */
public final class OpenStackException extends ProblemException {
  /** What is known of the call's effect. */
  public enum Outcome {
    /** The service itself said that the resource does not exist. */
    GONE,
    /** Nothing was done: any other 4xx, a 503, or a request that never left. */
    REFUSED,
    /** It may have been done: another 5xx, or an answer that was cut off or unreadable. */
    UNKNOWN,
    /** No answer came in time, and it may yet be done. */
    TIMED_OUT
  }

  private final Outcome outcome;
  private final int status;
  private final String faultType;

  public OpenStackException(Problem problem, Outcome outcome, int status, String faultType) {
    super(problem);
    this.outcome = outcome;
    this.status = status;
    this.faultType = faultType;
  }

  public Outcome outcome() {
    return outcome;
  }

  /** The HTTP status, or 0 if there was no answer. */
  public int status() {
    return status;
  }

  /** Neutron's name for the fault, such as {@code OverQuota}; otherwise empty. */
  public String faultType() {
    return faultType;
  }

  public void rethrowUnlessGone() {
    if (outcome != Outcome.GONE) {
      throw this;
    }
  }

  /** For an optional read, which this cloud's policy may forbid or its version may lack. */
  public void rethrowUnlessHidden() {
    if (status != 403 && status != 404) {
      throw this;
    }
  }
}
