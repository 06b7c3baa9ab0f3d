package occm.openstack.octavia;

import java.util.List;

/** A pool's member. The monitor port is 0 where the member's own port is probed. */
public record Member(
    String id,
    String name,
    String address,
    int protocolPort,
    String subnetId,
    int monitorPort,
    String monitorAddress,
    int weight,
    boolean backup,
    boolean adminStateUp,
    List<String> tags,
    String operatingStatus,
    String provisioningStatus)
    implements Provisioned {
  static final List<String> FIELDS =
      List.of(
          "id",
          "name",
          "address",
          "protocol_port",
          "subnet_id",
          "monitor_port",
          "monitor_address",
          "weight",
          "backup",
          "admin_state_up",
          "tags",
          "operating_status",
          "provisioning_status");

  public Member {
    tags = List.copyOf(tags);
  }

  /** A copy for the same Node in another pool. */
  public Member as(String otherId, int otherPort, int otherMonitorPort) {
    return new Member(
        otherId,
        name,
        address,
        otherPort,
        subnetId,
        otherMonitorPort,
        monitorAddress,
        weight,
        backup,
        adminStateUp,
        tags,
        operatingStatus,
        provisioningStatus);
  }

  public boolean takesTraffic() {
    return adminStateUp && weight > 0 && !isInError() && !isBeingDeleted();
  }
}
