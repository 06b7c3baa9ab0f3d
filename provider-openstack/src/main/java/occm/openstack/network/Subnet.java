package occm.openstack.network;

import java.util.List;
import java.util.Optional;
import occm.core.net.Cidr;
import occm.core.net.Ip;

/** A Neutron subnet. */
public record Subnet(
    String id,
    String name,
    String networkId,
    String cidr,
    String ipv6AddressMode,
    List<String> tags,
    List<Router.ExtraRoute> hostRoutes) {
  public Optional<Cidr> range() {
    return Cidr.parse(cidr);
  }

  public boolean contains(Ip address) {
    return range().filter(range -> range.contains(address)).isPresent();
  }

  /** Whether a port's address follows from its MAC address, so that nobody can choose it. */
  public boolean isAutoconfigured() {
    return ipv6AddressMode.equals("slaac") || ipv6AddressMode.equals("dhcpv6-stateless");
  }
}
