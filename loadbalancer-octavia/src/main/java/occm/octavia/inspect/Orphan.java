package occm.octavia.inspect;

/**
 * A resource that no Service wants.
 *
 * @param name a floating IP's is its address
 * @param evidence a clause on why it has this verdict
 */
public record Orphan(Kind kind, String id, String name, Verdict verdict, String evidence) {
  /** In the order of deletion: a group's only proof is a tag on the others, so it goes first. */
  public enum Kind {
    SECURITY_GROUP,
    /** Of a protected load balancer, with its pool. */
    LISTENER,
    LOAD_BALANCER,
    FLOATING_IP,
    PORT,
    /** A Secret's copy in Barbican. */
    CERTIFICATE,
    /** With its address pair. {@link OrphanSearch} finds none. */
    ROUTE
  }

  public enum Verdict {
    /** The ownership rules show that it is this cluster's. */
    PROVED,
    /** It may be someone else's, or still in use. */
    DOUBTFUL,
    /** A floating IP that its Service asked to keep. */
    KEPT,
    /** It was left by deletion protection, for another Service to adopt. */
    PROTECTED
  }
}
