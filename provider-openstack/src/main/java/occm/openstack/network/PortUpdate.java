package occm.openstack.network;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import occm.openstack.network.Port.AddressPair;

/** The body of the one write that makes several changes to a port. */
final class PortUpdate {
  private PortUpdate() {}

  /** Holds only the lists that change, so it is empty if the port is already right. */
  static Map<String, Object> of(Port port, List<PortChange> changes) {
    var groups = new LinkedHashSet<>(port.securityGroups());
    var pairs = new ArrayList<>(port.allowedAddressPairs());
    for (var change : changes) {
      switch (change) {
        case PortChange.AddGroup(var id) -> groups.add(id);
        case PortChange.RemoveGroup(var id) -> groups.remove(id);
        case PortChange.AddPair(var range) -> {
          if (pairs.stream().noneMatch(pair -> pair.is(range))) {
            pairs.add(new AddressPair(range.toString(), ""));
          }
        }
        case PortChange.RemovePair(var range) -> pairs.removeIf(pair -> pair.is(range));
      }
    }
    var body = new TreeMap<String, Object>();
    if (!groups.equals(Set.copyOf(port.securityGroups()))) {
      body.put("security_groups", List.copyOf(groups));
    }
    if (!pairs.equals(port.allowedAddressPairs())) {
      body.put("allowed_address_pairs", pairs.stream().map(PortUpdate::fields).toList());
    }
    // Neutron refuses security groups and address pairs on a port without port security.
    return port.secured() ? body : Map.of();
  }

  private static Map<String, String> fields(AddressPair pair) {
    return pair.macAddress().isEmpty()
        ? Map.of("ip_address", pair.ipAddress())
        : Map.of("ip_address", pair.ipAddress(), "mac_address", pair.macAddress());
  }
}
