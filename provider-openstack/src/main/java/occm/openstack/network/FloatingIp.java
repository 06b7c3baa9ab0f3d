package occm.openstack.network;

import java.util.List;
import java.util.Optional;

/** A floating IP. Its port is empty while it is unattached. */
public record FloatingIp(
    String id,
    String floatingIpAddress,
    String floatingNetworkId,
    String portId,
    String routerId,
    String description,
    List<String> tags,
    Optional<Long> revisionNumber) {
  public boolean isAttached() {
    return !portId.isEmpty();
  }

  /** Neutron refuses to attach such a one to a port. */
  public boolean forwardsPorts() {
    return !isAttached() && !routerId.isEmpty();
  }
}
