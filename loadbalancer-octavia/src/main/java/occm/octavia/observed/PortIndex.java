package occm.octavia.observed;

import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.time.Timekeeper;
import occm.openstack.api.OpenStack;
import occm.openstack.instances.ProviderId;
import occm.openstack.network.Port;
import occm.openstack.network.Ports;

/**
 * The project's ports, shared by all Services: listing a thousand of them for each would cost more
 * than everything else. It only says where to look; a port is read afresh before it is written.
 */
public final class PortIndex {
  private static final Duration LIFETIME = Duration.ofMinutes(5);

  private final OpenStack session;
  private final Ports ports;
  private final Timekeeper time;
  private final Set<List<?>> nodesLookedUp = new HashSet<>();
  private Map<String, List<Port>> byDevice = Map.of();
  private Optional<Duration> readAt = Optional.empty();

  PortIndex(OpenStack session, Timekeeper time) {
    this.session = session;
    this.ports = new Ports(session);
    this.time = time;
  }

  public synchronized void invalidate() {
    readAt = Optional.empty();
  }

  /** Reads the ports of any Node that has an address which the index does not explain. */
  public synchronized PortView covering(List<Node> nodes) {
    if (readAt.filter(then -> time.elapsed().minus(then).compareTo(LIFETIME) < 0).isEmpty()) {
      byDevice =
          ports.ofProject().stream()
              .collect(groupingBy(Port::deviceId, TreeMap::new, Collectors.toList()));
      readAt = Optional.of(time.elapsed());
      nodesLookedUp.clear();
    }
    var known = new PortView(session.region(), byDevice);
    var unexplained =
        nodes.stream()
            .filter(
                node ->
                    !isExplained(node, known.of(node)) && !nodesLookedUp.contains(identity(node)))
            .toList();
    var servers =
        unexplained.stream()
            .flatMap(node -> ProviderId.serverId(node, session.region()).stream())
            .toList();
    if (!servers.isEmpty()) {
      var merged = new TreeMap<>(byDevice);
      servers.forEach(merged::remove);
      merged.putAll(ports.ofDevices(servers).stream().collect(groupingBy(Port::deviceId)));
      byDevice = merged;
      unexplained.forEach(node -> nodesLookedUp.add(identity(node)));
    }
    return new PortView(session.region(), byDevice);
  }

  /** Notes that these ports now have the group, or lack it, and that those others have gone. */
  public synchronized void edited(
      Set<String> portIds, String groupId, boolean hasGroup, Set<String> goneIds) {
    var edited = new TreeMap<String, List<Port>>();
    byDevice.forEach(
        (device, known) ->
            edited.put(
                device,
                known.stream()
                    .filter(port -> !goneIds.contains(port.id()))
                    .map(
                        port ->
                            portIds.contains(port.id()) ? withGroup(port, groupId, hasGroup) : port)
                    .toList()));
    byDevice = edited;
  }

  private static Port withGroup(Port port, String groupId, boolean hasGroup) {
    var groups =
        Stream.concat(
                port.securityGroups().stream().filter(id -> !id.equals(groupId)),
                Stream.of(groupId).filter(_ -> hasGroup))
            .toList();
    return new Port(
        port.id(),
        port.networkId(),
        port.deviceId(),
        port.deviceOwner(),
        port.status(),
        port.fixedIps(),
        groups,
        port.portSecurityEnabled(),
        port.allowedAddressPairs(),
        port.tags(),
        port.revisionNumber(),
        port.trunkDetails());
  }

  private static boolean isExplained(Node node, List<Port> ports) {
    return !ports.isEmpty()
        && node.addresses().stream()
            .filter(address -> address.type().equals(NodeAddress.INTERNAL_IP))
            .allMatch(
                address ->
                    ports.stream()
                        .anyMatch(port -> PortView.subnetOf(port, address.address()).isPresent()));
  }

  private static List<?> identity(Node node) {
    return List.of(node.providerId(), node.addresses());
  }
}
