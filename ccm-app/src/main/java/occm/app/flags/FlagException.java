package occm.app.flags;

import occm.core.problem.ProblemException;
import occm.core.problem.Reason;

/** A command line that cannot be used. */
public final class FlagException extends ProblemException {
  public FlagException(String cause, String fix) {
    super(Reason.INVALID_FLAG, cause, fix);
  }
}
