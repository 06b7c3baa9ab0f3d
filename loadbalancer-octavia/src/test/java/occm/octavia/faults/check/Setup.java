package occm.octavia.faults.check;

/** The provider and the cloud.conf settings of one history. */
public record Setup(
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
