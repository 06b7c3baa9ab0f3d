package occm.octavia.cloud;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occm.core.time.Timekeeper;
import occm.octavia.model.Endpoint;
import occm.octavia.model.PortView;
import occm.openstack.network.Port;
import occm.openstack.network.Ports;

/**
 * The project's ports, shared by all Services: listing a thousand of them for each would cost more
 * than everything else. It only says where to look; a port is read afresh before it is written.
 */
public final class PortIndex {
  private static final Duration LIFETIME = Duration.ofMinutes(5);

  private final Ports ports;
  private final Timekeeper time;
  private final Set<Endpoint> nodesLookedUp = new HashSet<>();
  private PortView view = PortView.EMPTY;
  private List<Endpoint> covered = List.of();
  private Optional<Duration> readAt = Optional.empty();

  PortIndex(Ports ports, Timekeeper time) {
    this.ports = ports;
    this.time = time;
  }

  public synchronized void invalidate() {
    readAt = Optional.empty();
  }

  /** First reads the ports of any Node with an address that no indexed port has. */
  public synchronized PortView covering(List<Endpoint> nodes) {
    if (readAt.filter(then -> time.elapsed().minus(then).compareTo(LIFETIME) < 0).isEmpty()) {
      replaceWith(ports.ofProject().stream());
      readAt = Optional.of(time.elapsed());
      nodesLookedUp.clear();
    }
    if (!nodes.equals(covered)) {
      lookUpMissing(nodes);
      covered = nodes;
    }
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

  /** The ports that had the group when last seen. It makes no call. */
  public synchronized List<String> lastKnownWith(String groupId) {
    return view.all()
        .filter(port -> port.securityGroups().contains(groupId))
        .map(Port::id)
        .toList();
  }

  /**
   * Takes the ports as an edit {@code left} them. Any of {@code portIds} that it lacks has gone.
   */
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
    var known = view.of(node);
    Predicate<String> isIndexed =
        address -> known.stream().anyMatch(port -> PortView.subnetOf(port, address).isPresent());
    return (known.isEmpty() || !node.internalAddresses().stream().allMatch(isIndexed))
        && !nodesLookedUp.contains(node);
  }
}
