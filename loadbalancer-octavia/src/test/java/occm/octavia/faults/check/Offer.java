package occm.octavia.faults.check;

/** What cloud.conf and the cloud give every Service of one history. */
public record Offer(
    Provider provider,
    boolean monitors,
    boolean groups,
    boolean serial,
    boolean cascade,
    boolean routes) {
  public static final String POD_RANGES = "10.244.";

  public enum Provider {
    AMPHORA,
    OVN,
    /** Octavia 2.11, which has no {@code allowed_cidrs}. */
    OLD_AMPHORA
  }

  public boolean isOvn() {
    return provider == Provider.OVN;
  }

  boolean listenersRestrict() {
    return provider == Provider.AMPHORA;
  }

  boolean groupsRestrict() {
    return isOvn() && groups;
  }
}
