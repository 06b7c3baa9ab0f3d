package occm.openstack.octavia;

import java.util.List;

public record LoadBalancer(
    String id,
    String name,
    String description,
    String projectId,
    String provisioningStatus,
    String operatingStatus,
    String vipAddress,
    String vipPortId,
    String vipSubnetId,
    String vipNetworkId,
    String provider,
    String flavorId,
    String availabilityZone,
    String createdAt,
    List<String> tags) {

  public static final String PENDING_CREATE = "PENDING_CREATE";
  public static final String PENDING_UPDATE = "PENDING_UPDATE";
  public static final String PENDING_DELETE = "PENDING_DELETE";

  /** Octavia refuses every write to a pending load balancer and to its children. */
  public boolean isPending() {
    return provisioningStatus.startsWith("PENDING_");
  }

  public boolean isBeingCreated() {
    return provisioningStatus.equals(PENDING_CREATE);
  }

  public boolean isBeingDeleted() {
    return provisioningStatus.equals(PENDING_DELETE);
  }

  public boolean isActive() {
    return provisioningStatus.equals("ACTIVE");
  }

  public boolean isInError() {
    return provisioningStatus.equals("ERROR");
  }

  /** Old versions go on showing a deleted one. */
  boolean isDeleted() {
    return provisioningStatus.equals("DELETED");
  }
}
