package occm.openstack.network;

import java.util.List;
import java.util.Optional;
import occm.core.net.Cidr;
import occm.core.net.Ip;

/** A Neutron router. */
public record Router(
    String id,
    List<ExtraRoute> routes,
    Optional<Gateway> externalGatewayInfo,
    Optional<Long> revisionNumber) {

  public record ExtraRoute(String destination, String nexthop) {
    public boolean leadsTo(Ip address) {
      return Cidr.parse(destination).filter(range -> range.contains(address)).isPresent();
    }
  }

  public record Gateway(String networkId) {}

  public Optional<String> gatewayNetworkId() {
    return externalGatewayInfo.map(Gateway::networkId).filter(network -> !network.isEmpty());
  }
}
