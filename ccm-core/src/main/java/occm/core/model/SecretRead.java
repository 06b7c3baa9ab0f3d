package occm.core.model;

import occm.core.problem.Problem;
import occm.core.tls.Pem;

/** What the API server says of one Secret. */
public sealed interface SecretRead {
  /** Only the three entries that hold certificates are kept. One that the Secret lacks is empty. */
  record Found(String type, Pem certificate, Pem key, Pem authority) implements SecretRead {}

  record Missing() implements SecretRead {}

  record Unreadable(Problem why) implements SecretRead {}
}
