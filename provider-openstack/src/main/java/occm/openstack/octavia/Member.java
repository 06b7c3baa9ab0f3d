package occm.openstack.octavia;

import java.util.List;
import occm.core.text.Shared;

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

  /** An equal member, whose texts are those of the Node and its port, and so quick to compare. */
  public Member withSharedTexts() {
    return new Member(
        id,
        Shared.text(name),
        Shared.text(address),
        protocolPort,
        Shared.text(subnetId),
        monitorPort,
        monitorAddress,
        weight,
        backup,
        adminStateUp,
        tags,
        Shared.text(operatingStatus),
        Shared.text(provisioningStatus));
  }

  public boolean takesTraffic() {
    return adminStateUp && weight > 0 && !isInError() && !isBeingDeleted();
  }

  /**
   * Each read of a pool hashes every member, and these two fields are enough to tell them apart.
   */
  @Override
  public int hashCode() {
    return 31 * id.hashCode() + address.hashCode();
  }
}
