package occm.core.kubeconfig;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import occm.core.tls.TlsSettings.ClientCertificate;

/**
 * What one request is signed with.
 *
 * @param authorization the header's value
 * @param certificate one from an exec plugin
 */
public record Credentials(Optional<String> authorization, Optional<ClientCertificate> certificate) {
  static final Credentials NONE = new Credentials(Optional.empty(), Optional.empty());

  /** An empty token signs nothing. */
  public static Credentials bearer(String token) {
    var secret = token.strip();
    // The JDK would refuse such a header with a message that quotes it.
    if (!secret.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      throw new KubeconfigException(
          "The token for the API server has a line break, or a character that is not ASCII.",
          "Give the token alone, on one line.");
    }
    return secret.isEmpty()
        ? NONE
        : new Credentials(Optional.of("Bearer " + secret), Optional.empty());
  }

  /** The header's value for {@code user:password}. */
  public static String basic(String login) {
    return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public String toString() {
    return "Credentials";
  }
}
