package occm.openstack.network;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.net.IpFamily;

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
      String remoteGroupId,
      String remoteAddressGroupId) {
    private static final Map<String, String> NUMBERS =
        Map.of("tcp", "6", "udp", "17", "sctp", "132");

    public boolean isIngress() {
      return direction.equals("ingress");
    }

    /** Whether the rule lets its source reach this port. The transport is in lower case. */
    public boolean opens(String transport, int port) {
      return isIngress()
          && Stream.of("", "0", "any", transport, NUMBERS.getOrDefault(transport, transport))
              .anyMatch(protocol::equalsIgnoreCase)
          && (portRangeMax == 0 || (portRangeMin <= port && port <= portRangeMax));
    }

    public IpFamily family() {
      return ethertype.equals("IPv6") ? IpFamily.IPV6 : IpFamily.IPV4;
    }

    /** The whole family, if the rule names no range. A remote group narrows that. */
    public Cidr source() {
      return Cidr.parseOrHost(remoteIpPrefix).orElseGet(() -> Cidr.everything(family()));
    }
  }

  /** A Neutron without the extension has only stateful groups. */
  public boolean isStateless() {
    return !stateful.orElse(true);
  }
}
