package occm.octavia.model.tls;

import occm.core.problem.Problem;
import occm.core.tls.CertificateBundle;

/** What a Secret offers for one use. */
public sealed interface SecretContent {
  record Usable(CertificateBundle bundle) implements SecretContent {}

  record Unusable(Problem why) implements SecretContent {}
}
