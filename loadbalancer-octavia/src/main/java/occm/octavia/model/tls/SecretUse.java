package occm.octavia.model.tls;

import java.util.Optional;
import java.util.regex.Pattern;

/** A Secret of the Service's namespace, as a server's certificate or as authorities. */
public record SecretUse(Kind kind, String name) {
  // No reference to Barbican has a space.
  private static final Pattern STAND_IN = Pattern.compile("Secret (TLS|CA) (.+)");

  public enum Kind {
    TLS,
    CA
  }

  /** What a {@link Handling} has in place of a reference, which only the cloud knows. */
  public String standIn() {
    return "Secret " + kind + " " + name;
  }

  public static Optional<SecretUse> of(String standIn) {
    var match = STAND_IN.matcher(standIn);
    return match.matches()
        ? Optional.of(new SecretUse(Kind.valueOf(match.group(1)), match.group(2)))
        : Optional.empty();
  }
}
