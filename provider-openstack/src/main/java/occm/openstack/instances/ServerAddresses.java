package occm.openstack.instances;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static occm.core.model.NodeAddress.EXTERNAL_IP;
import static occm.core.model.NodeAddress.HOSTNAME;
import static occm.core.model.NodeAddress.INTERNAL_IP;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.NodeAddress;
import occm.core.net.Ip;
import occm.openstack.compute.Server;
import occm.openstack.network.Port;

/**
 * All that the cloud knows of one server's addresses.
 *
 * @param subPorts the trunk subports of its ports, by network name
 */
record ServerAddresses(Server server, List<Port> ports, Map<String, List<Port>> subPorts) {
  private record Attached(String network, Ip ip, boolean floating) {}

  /**
   * The Node's addresses. Those that it already has keep their {@code current} order, since
   * Neutron's order can change.
   */
  List<NodeAddress> forNode(AddressRules rules, List<NodeAddress> current) {
    var list = new LinkedHashSet<NodeAddress>();
    ports.stream()
        .filter(port -> port.status().equals("ACTIVE"))
        .flatMap(port -> port.fixedIps().stream())
        .flatMap(fixed -> rules.admit(fixed.ipAddress()).stream())
        .map(ip -> entry(INTERNAL_IP, ip))
        .sorted(
            Comparator.comparingInt(
                entry -> current.contains(entry) ? current.indexOf(entry) : current.size()))
        .forEach(list::add);
    Stream.of(server.accessIpv4(), server.accessIpv6())
        .flatMap(address -> rules.admit(address).stream())
        .forEach(ip -> list.add(entry(EXTERNAL_IP, ip)));
    server
        .metadata()
        .map(Server.Metadata::hostname)
        .filter(name -> !name.isEmpty())
        .ifPresent(name -> list.add(new NodeAddress(HOSTNAME, name)));

    var attached = byNetworkName(rules);
    for (var address : attached) {
      var internal = entry(INTERNAL_IP, address.ip());
      var external = entry(EXTERNAL_IP, address.ip());
      var type = typeOf(address, rules);
      if (!address.floating() && !type.equals(Optional.of(INTERNAL_IP))) {
        // Networks may overlap. An address on an excluded network stays if an included network has
        // it too.
        Stream.of(internal, external)
            .filter(
                entry ->
                    attached.stream()
                        .noneMatch(
                            other ->
                                !other.equals(address)
                                    && other.ip().equals(address.ip())
                                    && typeOf(other, rules).equals(Optional.of(entry.type()))))
            .forEach(list::remove);
      }
      type.ifPresent(wanted -> list.add(entry(wanted, address.ip())));
    }
    return rules.sort(list);
  }

  private static Optional<String> typeOf(Attached address, AddressRules rules) {
    if (address.floating()) {
      return Optional.of(EXTERNAL_IP);
    }
    return switch (rules.roleOf(address.network())) {
      case PUBLIC -> Optional.of(EXTERNAL_IP);
      case INTERNAL -> Optional.of(INTERNAL_IP);
      case UNWANTED -> Optional.empty();
    };
  }

  private List<Attached> byNetworkName(AddressRules rules) {
    var all = new ArrayList<Attached>();
    server
        .addresses()
        .forEach(
            (network, addresses) ->
                addresses.forEach(
                    address ->
                        rules
                            .admit(address.addr())
                            .ifPresent(
                                ip -> all.add(new Attached(network, ip, address.floating())))));
    subPorts.forEach(
        (network, onNetwork) ->
            onNetwork.stream()
                .flatMap(port -> port.fixedIps().stream())
                .flatMap(fixed -> rules.admit(fixed.ipAddress()).stream())
                .forEach(ip -> all.add(new Attached(network, ip, false))));
    all.sort(comparing(address -> address.network().getBytes(UTF_8), Arrays::compareUnsigned));
    return all;
  }

  private static NodeAddress entry(String type, Ip ip) {
    return new NodeAddress(type, ip.toString());
  }
}
