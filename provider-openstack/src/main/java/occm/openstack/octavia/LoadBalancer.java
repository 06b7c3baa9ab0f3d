package occm.openstack.octavia;

import java.util.List;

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
    String provider,
    String flavorId,
    String availabilityZone,
    String createdAt,
    List<String> tags,
    boolean adminStateUp,
    List<String> vipSgIds)
    implements Provisioned {}
