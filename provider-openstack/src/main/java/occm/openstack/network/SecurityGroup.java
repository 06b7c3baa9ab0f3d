package occm.openstack.network;

import java.util.List;

public record SecurityGroup(
    String id, String name, String description, String createdAt, List<Rule> securityGroupRules) {
  public record Rule(
      String id,
      String direction,
      String ethertype,
      String protocol,
      int portRangeMin,
      int portRangeMax,
      String remoteIpPrefix,
      String remoteGroupId) {}
}
