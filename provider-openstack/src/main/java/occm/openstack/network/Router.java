package occm.openstack.network;

import java.util.List;
import java.util.Optional;

/** A Neutron router. */
public record Router(
    String id,
    List<ExtraRoute> routes,
    Optional<Gateway> externalGatewayInfo,
    Optional<Long> revisionNumber) {

  public record ExtraRoute(String destination, String nexthop) {}

  public record Gateway(String networkId) {}

  public Optional<String> gatewayNetworkId() {
    return externalGatewayInfo.map(Gateway::networkId).filter(network -> !network.isEmpty());
  }
}
