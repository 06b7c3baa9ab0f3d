package occm.app.serve;

import java.util.Optional;

/**
 * Authenticates and authorizes callers. Each method throws a {@code ProblemException} if it gets no
 * answer.
 */
interface AccessReviewer {
  /** The CA certificates that sign client certificates, as PEM. May be empty. */
  String clientAuthorities();

  Optional<Caller> holderOf(String token);

  boolean allows(Caller caller, String verb, String path);
}
