package occm.core.problem;

/** An expected failure, which is reported by its message and never with a stack trace. */
public class ProblemException extends RuntimeException {
  private final Problem problem;

  public ProblemException(Problem problem) {
    super(problem.message());
    this.problem = problem;
  }

  public ProblemException(Reason reason, String cause, String fix) {
    this(new Problem(reason, cause, fix));
  }

  /** For code that caught an {@code InterruptedException}. It restores the thread's flag. */
  public static ProblemException stopping() {
    Thread.currentThread().interrupt();
    return new ProblemException(Reason.STOPPING, "The process is stopping.", "");
  }

  public Problem problem() {
    return problem;
  }
}
