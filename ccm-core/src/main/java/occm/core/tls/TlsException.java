package occm.core.tls;

import occm.core.problem.ProblemException;
import occm.core.problem.Reason;

/** A certificate or key that cannot be used. */
public final class TlsException extends ProblemException {
  TlsException(String cause, String fix) {
    super(Reason.INVALID_CONFIGURATION, cause, fix);
  }
}
