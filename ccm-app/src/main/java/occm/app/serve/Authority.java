package occm.app.serve;

import java.util.Optional;

/** Who decides on access. A question that cannot be answered throws a {@code ProblemException}. */
interface Authority {
  /** The authorities for client certificates, as PEM. May be empty. */
  String clientAuthorities();

  Optional<Caller> holderOf(String token);

  boolean allows(Caller caller, String verb, String path);
}
