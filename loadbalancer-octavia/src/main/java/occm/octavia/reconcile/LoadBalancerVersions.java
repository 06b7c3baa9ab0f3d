package occm.octavia.reconcile;

import java.util.LinkedHashMap;
import occm.openstack.octavia.LoadBalancer;

/**
 * Tells whether a load balancer has changed since it was read, in more than the members that this
 * process wrote. Every write to a child takes the load balancer through PENDING_UPDATE, which
 * renews its {@code updated_at}.
 */
final class LoadBalancerVersions {
  private static final int REMEMBERED = 4096;

  private record Known(String updatedAt, long version, boolean membersWritten) {}

  private final LinkedHashMap<String, Known> byId = new LinkedHashMap<>();
  private long latest;

  /**
   * Takes a load balancer as it has just been read. Returns a number that stays the same until it
   * changes.
   */
  synchronized long of(LoadBalancer root) {
    var known = byId.get(root.id());
    boolean same =
        known != null
            && !root.updatedAt().isEmpty()
            && (known.membersWritten() || known.updatedAt().equals(root.updatedAt()));
    long version = known != null && same ? known.version() : ++latest;
    byId.putLast(
        root.id(),
        new Known(
            root.updatedAt(),
            version,
            known != null && known.membersWritten() && root.isPending()));
    if (byId.size() > REMEMBERED) {
      byId.pollFirstEntry();
    }
    return version;
  }

  /** Whether someone else has written to one that was seen before. */
  synchronized boolean wasChangedByOthers(LoadBalancer root) {
    var known = byId.get(root.id());
    return known != null && !known.membersWritten() && !known.updatedAt().equals(root.updatedAt());
  }

  synchronized void wrote(String id, boolean onlyMembers) {
    byId.computeIfPresent(
        id, (_, known) -> onlyMembers ? new Known(known.updatedAt(), known.version(), true) : null);
  }
}
