package occm.openstack.barbican;

/**
 * What Barbican says of a certificate.
 *
 * @param detail why it is not usable, as a sentence
 * @param name of a secret that could be read
 */
public record Certificate(State state, String detail, String name) {
  public static final Certificate USABLE = new Certificate(State.USABLE, "");

  public Certificate(State state, String detail) {
    this(state, detail, "");
  }

  public enum State {
    USABLE,
    /** Barbican itself says that it, or a secret in its container, does not exist. */
    MISSING,
    /** It exists, in a form that Octavia refuses. */
    WRONG_FORMAT,
    /**
     * These credentials may not read it, or the catalog has no Barbican. Octavia's own still might.
     */
    FORBIDDEN,
    /** Barbican did not answer, so Octavia is unlikely to reach it either. */
    UNREACHABLE
  }
}
