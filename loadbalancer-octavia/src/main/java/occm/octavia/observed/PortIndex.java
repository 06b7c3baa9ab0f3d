package occm.octavia.observed;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
  private PortView view = PortView.EMPTY;
  private List<Node> covered = List.of();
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
      show(ports.ofProject().stream());
      readAt = Optional.of(time.elapsed());
      nodesLookedUp.clear();
    }
    if (!nodes.equals(covered)) {
      lookUpUnexplained(nodes);
      covered = nodes;
    }
    return view;
  }

  private void lookUpUnexplained(List<Node> nodes) {
    var unexplained =
        nodes.stream()
            .filter(
                node ->
                    !isExplained(node, view.of(node)) && !nodesLookedUp.contains(identity(node)))
            .toList();
    var servers =
        unexplained.stream()
            .flatMap(node -> ProviderId.serverId(node, session.region()).stream())
            .toList();
    if (!servers.isEmpty()) {
      var replaced = Set.copyOf(servers);
      show(
          Stream.concat(
              view.all().filter(port -> !replaced.contains(port.deviceId())),
              ports.ofDevices(servers).stream()));
      unexplained.forEach(node -> nodesLookedUp.add(identity(node)));
    }
  }

  /** The ports that had the group when last seen. It makes no call. */
  public synchronized List<String> lastKnownWith(String groupId) {
    return view.all()
        .filter(port -> port.securityGroups().contains(groupId))
        .map(Port::id)
        .toList();
  }

  /** Takes what an edit of these ports left. Those that are not among {@code left} have gone. */
  public synchronized void edited(Collection<String> portIds, List<Port> left) {
    var asked = Set.copyOf(portIds);
    var byId = left.stream().collect(toMap(Port::id, port -> port));
    show(
        view.all()
            .flatMap(
                known ->
                    asked.contains(known.id())
                        ? Stream.ofNullable(byId.get(known.id())).map(known::orIfLater)
                        : Stream.of(known)));
  }

  private void show(Stream<Port> all) {
    covered = List.of();
    view =
        new PortView(
            session.region(),
            all.collect(groupingBy(Port::deviceId, LinkedHashMap::new, Collectors.toList())));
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
