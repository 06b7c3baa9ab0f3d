package occm.openstack.octavia;

import java.util.List;
import java.util.stream.Stream;

public record LoadBalancer(
    String id,
    String name,
    String description,
    String projectId,
    String provisioningStatus,
    String operatingStatus,
    String vipAddress,
    String vipPortId,
    String vipSubnetId,
    String vipNetworkId,
    List<AdditionalVip> additionalVips,
    String provider,
    String flavorId,
    String availabilityZone,
    String createdAt,
    String updatedAt,
    List<String> tags,
    boolean adminStateUp,
    List<String> vipSgIds)
    implements Provisioned {
  public record AdditionalVip(String subnetId, String ipAddress) {}

  /** The first is {@link #vipAddress}. */
  public List<String> vipAddresses() {
    return Stream.concat(
            Stream.of(vipAddress), additionalVips.stream().map(AdditionalVip::ipAddress))
        .toList();
  }

  public List<String> vipSubnetIds() {
    return Stream.concat(
            Stream.of(vipSubnetId), additionalVips.stream().map(AdditionalVip::subnetId))
        .toList();
  }
}
