package occm.octavia.observed;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.Node;
import occm.openstack.instances.ProviderId;
import occm.openstack.network.Port;

/** Neutron's ports by the server that they belong to. */
public record PortView(String region, Map<String, List<Port>> byDevice) {
  public static final PortView EMPTY = new PortView("", Map.of());

  /** None for a Node of another provider, or one that is not yet initialised. */
  public List<Port> of(Node node) {
    return ProviderId.serverId(node, region).map(byDevice::get).orElse(List.of());
  }

  public Stream<Port> all() {
    return byDevice.values().stream().flatMap(List::stream);
  }

  /** The subnet on which the port has this address. */
  public static Optional<String> subnetOf(Port port, String address) {
    return port.fixedIps().stream()
        .filter(fixed -> Addresses.same(fixed.ipAddress(), address))
        .map(Port.FixedIp::subnetId)
        .findFirst();
  }
}
