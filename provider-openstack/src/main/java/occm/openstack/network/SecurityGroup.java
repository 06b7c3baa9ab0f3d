package occm.openstack.network;

import java.util.List;
import java.util.Optional;

public record SecurityGroup(
    String id,
    String name,
    String description,
    String createdAt,
    Optional<Boolean> stateful,
    List<Rule> securityGroupRules) {
  public record Rule(
      String id,
      String direction,
      String ethertype,
      String protocol,
      int portRangeMin,
      int portRangeMax,
      String remoteIpPrefix,
      String remoteGroupId) {}

  /** A Neutron without the extension has only stateful groups. */
  public boolean isStateless() {
    return !stateful.orElse(true);
  }
}
