package occm.octavia.placement;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.problem.Problem;
import occm.octavia.observed.Addresses;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.Subnet;

/**
 * The settings that name things in the cloud, looked up. What is not needed now is left empty.
 *
 * @param vipRanges those from which a new VIP may come
 * @param takenAddresses in those ranges, if the VIP may need a particular one
 * @param floating empty if the project can see no external network
 */
public record Placement(
    String vipSubnetId,
    List<Cidr> vipRanges,
    Set<String> takenAddresses,
    MemberSubnet members,
    Optional<Floating> floating,
    List<Problem> errors) {

  /**
   * Where the load balancer reaches the Nodes.
   *
   * @param id empty to leave it to Octavia, which takes the VIP's
   * @param ranges several while Octavia has yet to choose the VIP's subnet
   */
  public record MemberSubnet(String id, List<Cidr> ranges) {
    public boolean contains(String address) {
      return isWithin(ranges, address);
    }
  }

  /** The subnets to try in turn, or none for any of the network. */
  public record Floating(String networkId, List<Subnet> subnets) {
    public boolean admits(FloatingIp ip) {
      return ip.floatingNetworkId().equals(networkId)
          && (subnets.isEmpty()
              || isWithin(
                  subnets.stream().flatMap(subnet -> subnet.range().stream()).toList(),
                  ip.floatingIpAddress()));
    }
  }

  public boolean canHaveVip(String address) {
    return isWithin(vipRanges, address) && !takenAddresses.contains(Addresses.canonical(address));
  }

  private static boolean isWithin(List<Cidr> ranges, String address) {
    return Ip.parse(address)
        .filter(ip -> ranges.stream().anyMatch(range -> range.contains(ip)))
        .isPresent();
  }
}
