package occm.core.tls;

import occm.core.problem.ProblemException;

/** A certificate or key that cannot be used. */
public final class TlsException extends ProblemException {
  TlsException(String cause, String fix) {
    super("InvalidConfiguration", cause, fix);
  }
}
