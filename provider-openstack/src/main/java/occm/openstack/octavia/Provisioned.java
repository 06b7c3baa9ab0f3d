package occm.openstack.octavia;

/**
 * A load balancer or a child of one, which Octavia sets up some time after it has accepted a write.
 */
public interface Provisioned {
  String PENDING_CREATE = "PENDING_CREATE";
  String PENDING_UPDATE = "PENDING_UPDATE";
  String PENDING_DELETE = "PENDING_DELETE";

  String provisioningStatus();

  /** Octavia refuses every write to a pending load balancer and to its children. */
  default boolean isPending() {
    return provisioningStatus().startsWith("PENDING_");
  }

  default boolean isBeingCreated() {
    return provisioningStatus().equals(PENDING_CREATE);
  }

  default boolean isBeingDeleted() {
    return provisioningStatus().equals(PENDING_DELETE);
  }

  default boolean isActive() {
    return provisioningStatus().equals("ACTIVE");
  }

  default boolean isInError() {
    return provisioningStatus().equals("ERROR");
  }

  /** Old versions go on showing a deleted one. */
  default boolean isDeleted() {
    return provisioningStatus().equals("DELETED");
  }
}
