package occm.openstack.instances;

import static java.util.Comparator.comparing;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.core.model.NodeAddress;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.net.IpFamily;

/** The {@code [Networking]} keys, which decide the types and the order of a Node's addresses. */
public record AddressRules(
    boolean ipv6Disabled,
    Set<String> publicNetworks,
    Set<String> internalNetworks,
    List<Cidr> sortOrder) {

  enum Role {
    INTERNAL,
    PUBLIC,
    UNWANTED
  }

  Role roleOf(String network) {
    if (publicNetworks.contains(network)) {
      return Role.PUBLIC;
    }
    return internalNetworks.isEmpty() || internalNetworks.contains(network)
        ? Role.INTERNAL
        : Role.UNWANTED;
  }

  Optional<Ip> admit(String address) {
    return Ip.parse(address).filter(ip -> !ipv6Disabled || ip.family() == IpFamily.IPV4);
  }

  /** Each range's addresses in ascending order, then all the others as they were. */
  List<NodeAddress> sort(Collection<NodeAddress> addresses) {
    var sorted = new LinkedHashSet<NodeAddress>();
    for (var range : sortOrder) {
      addresses.stream()
          .filter(entry -> Ip.parse(entry.address()).filter(range::contains).isPresent())
          .sorted(comparing(entry -> Ip.parse(entry.address()).orElseThrow()))
          .forEach(sorted::add);
    }
    sorted.addAll(addresses);
    return List.copyOf(sorted);
  }
}
