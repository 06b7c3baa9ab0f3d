package occm.app.flags;

import occm.core.problem.ProblemException;

/** A command line that cannot be used. */
public final class FlagException extends ProblemException {
  public FlagException(String cause, String fix) {
    super("InvalidFlag", cause, fix);
  }
}
