package occm.openstack.network;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.text.Shared;

/**
 * A Neutron port.
 *
 * @param securityGroups sorted, so that they can be searched
 * @param portSecurityEnabled absent on a cloud without that extension; see {@link #secured()}
 */
public record Port(
    String id,
    String networkId,
    String deviceId,
    String deviceOwner,
    String status,
    List<FixedIp> fixedIps,
    List<String> securityGroups,
    Optional<Boolean> portSecurityEnabled,
    List<AddressPair> allowedAddressPairs,
    List<String> tags,
    Optional<Long> revisionNumber,
    Optional<Trunk> trunkDetails) {

  static final List<String> FIELDS =
      List.of(
          "id",
          "network_id",
          "device_id",
          "device_owner",
          "status",
          "fixed_ips",
          "security_groups",
          "port_security_enabled",
          "allowed_address_pairs",
          "tags",
          "revision_number",
          "trunk_details");

  private static final Shared<List<String>> GROUP_LISTS = new Shared<>();

  public record FixedIp(String subnetId, String ipAddress) {
    public FixedIp {
      subnetId = Shared.text(subnetId);
      ipAddress = Shared.text(ipAddress);
    }

    public Optional<Ip> ip() {
      return Ip.parse(ipAddress);
    }
  }

  /** An empty MAC address stands for the port's own. */
  public record AddressPair(String ipAddress, String macAddress) {
    public boolean is(Cidr range) {
      return Cidr.parse(ipAddress).filter(range::equals).isPresent();
    }
  }

  public record Trunk(List<SubPort> subPorts) {}

  public record SubPort(String portId) {}

  public Port {
    // A thousand ports may each name the same two hundred groups, and each plan reads them all.
    securityGroups =
        GROUP_LISTS.instanceOf(
            securityGroups.stream().sorted().toList(),
            ids -> ids.stream().map(Shared::text).toList());
    networkId = Shared.text(networkId);
    deviceId = Shared.text(deviceId);
    deviceOwner = Shared.text(deviceOwner);
    status = Shared.text(status);
  }

  public boolean isIn(String securityGroupId) {
    return Collections.binarySearch(securityGroups, securityGroupId) >= 0;
  }

  /** Of two reads of the same port, returns {@code other} unless this one is known to be newer. */
  public Port orIfLater(Port other) {
    return revisionNumber.orElse(0L) > other.revisionNumber.orElse(0L) ? this : other;
  }

  /** Whether Neutron filters this port's traffic, and so accepts groups and pairs on it. */
  public boolean secured() {
    return portSecurityEnabled.orElse(true);
  }

  /** False for a port that nothing sends from, and for those of routers, DHCP and Octavia. */
  public boolean isOfAHost() {
    return !(deviceId.isEmpty() && deviceOwner.isEmpty())
        && Stream.of("network:", "Octavia", "ovn-lb").noneMatch(deviceOwner::startsWith);
  }

  public List<String> subPortIds() {
    return trunkDetails.stream()
        .flatMap(trunk -> trunk.subPorts().stream())
        .map(SubPort::portId)
        .toList();
  }
}
