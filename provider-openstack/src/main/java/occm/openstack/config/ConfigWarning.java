package occm.openstack.config;

/**
 * Something in the configuration that works, but perhaps not as its author meant.
 *
 * @param place a file, with the line where it is known
 * @param text whole sentences, which never hold a secret
 */
public record ConfigWarning(String place, String text, Upstream upstream) {
  /** What the Go controller would make of the same input after a rollback. */
  public enum Upstream {
    AGREES,
    READS_DIFFERENTLY,
    REFUSES
  }

  public String message() {
    var rollback =
        upstream == Upstream.REFUSES ? " The Go controller would not start with this." : "";
    return place + ": " + text + rollback;
  }
}
