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
    String operatingStatus,
    List<String> tags) {

  public Member {
    // Every pool of a cluster repeats the same Nodes.
    name = name.intern();
    address = address.intern();
    subnetId = subnetId.intern();
    operatingStatus = operatingStatus.intern();
  }
}
