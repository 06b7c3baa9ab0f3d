package occm.octavia.cloud.read;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occm.core.time.Timekeeper;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.spec.Endpoint;
import occm.openstack.network.Port;
import occm.openstack.network.Ports;

/**
 * The ports of the Nodes, and of other servers that have a Service's security group. All Services
 * share the index: listing a thousand ports for each would cost more than everything else. The
 * index only says where to look; a port is read afresh before it is written.
 */
public final class PortIndex {
  private static final Duration LIFETIME = Duration.ofMinutes(5);

  private final Ports ports;
  private final Timekeeper time;
  private final Set<Endpoint> nodesLookedUp = new HashSet<>();
  private final Set<String> coveredGroups = new HashSet<>();
  private PortView view = PortView.EMPTY;
  private List<Endpoint> covered = List.of();
  private Optional<Duration> readAt = Optional.empty();

  public PortIndex(Ports ports, Timekeeper time) {
    this.ports = ports;
    this.time = time;
  }

  public synchronized void invalidate() {
    readAt = Optional.empty();
    coveredGroups.clear();
  }

  synchronized void invalidateIfOlderThan(Duration age) {
    if (isOlderThan(age)) {
      invalidate();
    }
  }

  /** Whether the index has every port in this security group. */
  synchronized boolean covers(String groupId) {
    return coveredGroups.contains(groupId);
  }

  /** A new group is on no port, so nothing need be read for it. */
  public synchronized void groupCreated(String groupId) {
    coveredGroups.add(groupId);
  }

  /** First reads the ports of any Node with an address that no indexed port has. */
  public synchronized PortView covering(List<Endpoint> nodes) {
    if (isOlderThan(LIFETIME)) {
      // A server that is no longer a Node stays indexed until its ports lose the security groups.
      var departed =
          view.all()
              .filter(port -> !Collections.disjoint(port.securityGroups(), coveredGroups))
              .map(Port::deviceId);
      var servers = nodes.stream().flatMap(node -> node.serverId().stream());
      replaceWith(ports.ofDevices(Stream.concat(servers, departed).toList()).stream());
      readAt = Optional.of(time.elapsed());
      nodesLookedUp.clear();
      nodesLookedUp.addAll(nodes);
    }
    if (!nodes.equals(covered)) {
      lookUpMissing(nodes);
      covered = nodes;
    }
    return view;
  }

  /** Also reads the ports of other servers that are in these security groups. */
  synchronized PortView covering(List<Endpoint> nodes, List<String> groupIds) {
    covering(nodes);
    var unread = groupIds.stream().distinct().filter(id -> !covers(id)).toList();
    var others =
        ports.devicesInSecurityGroups(unread).stream()
            .filter(device -> !view.byDevice().containsKey(device));
    replaceWith(Stream.concat(view.all(), ports.ofDevices(others.toList()).stream()));
    coveredGroups.addAll(unread);
    return view;
  }

  private void lookUpMissing(List<Endpoint> nodes) {
    var missing = nodes.stream().filter(this::needsLookup).toList();
    var servers = missing.stream().flatMap(node -> node.serverId().stream()).toList();
    if (!servers.isEmpty()) {
      var replaced = Set.copyOf(servers);
      replaceWith(
          Stream.concat(
              view.all().filter(port -> !replaced.contains(port.deviceId())),
              ports.ofDevices(servers).stream()));
      nodesLookedUp.addAll(missing);
    }
  }

  /** The ports that had the security group when last seen. Makes no call. */
  public synchronized List<String> lastKnownWith(String groupId) {
    return view.all().filter(port -> port.isIn(groupId)).map(Port::id).toList();
  }

  /** Stores the ports that an edit {@code left}, and drops the other {@code portIds} as gone. */
  public synchronized void edited(Collection<String> portIds, List<Port> left) {
    var gone = new HashSet<>(portIds);
    var byId = left.stream().collect(toMap(Port::id, port -> port));
    gone.removeAll(byId.keySet());
    var remaining = view.all().filter(known -> !gone.contains(known.id()));
    replaceWith(remaining.map(known -> known.orIfLater(byId.getOrDefault(known.id(), known))));
  }

  private void replaceWith(Stream<Port> all) {
    covered = List.of();
    view =
        new PortView(
            all.collect(groupingBy(Port::deviceId, LinkedHashMap::new, Collectors.toList())));
  }

  private boolean needsLookup(Endpoint node) {
    return !nodesLookedUp.contains(node)
        && (view.of(node).isEmpty()
            || node.internalAddresses().stream()
                .anyMatch(address -> view.subnetsOf(node, address).isEmpty()));
  }

  private boolean isOlderThan(Duration age) {
    return readAt.filter(then -> time.elapsed().minus(then).compareTo(age) < 0).isEmpty();
  }
}
