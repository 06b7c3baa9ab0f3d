package occm.octavia.cloud.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.Cloud;
import occm.openstack.network.Port;
import occm.openstack.network.PortChange;

/** Puts security groups on ports and takes them off, for all Services. */
final class SecurityGroupPorts {
  // Edits of a port within this time share one read. The port's revision guards the write.
  private static final Duration SHARED_FOR = Duration.ofSeconds(1);

  // How long an edit waits for other Services' edits. No traffic waits for a deletion.
  private static final Duration EDIT_WAITS = Duration.ofSeconds(2);
  private static final Duration DELETION_WAITS = Duration.ofSeconds(10);

  private record PortRead(Optional<Port> port, Duration at) {}

  private final Cloud cloud;
  private final PortEditBarrier barrier;
  private final Timekeeper time;
  private final Map<String, PortRead> reads = new HashMap<>();

  SecurityGroupPorts(Cloud cloud, PortEditBarrier barrier, Timekeeper time) {
    this.barrier = barrier;
    this.cloud = cloud;
    this.time = time;
  }

  void add(String groupId, List<String> portIds) {
    edit(portIds, fresh(portIds), new PortChange.AddGroup(groupId));
  }

  void remove(String groupId, List<String> portIds) {
    remove(groupId, portIds, fresh(portIds));
  }

  /** Starts with the ports in the shared index, so that the list of this group's ports is short. */
  void removeFromAll(String groupId) {
    barrier.awaitOthers(DELETION_WAITS);
    remove(groupId, cloud.portIndex().lastKnownWith(groupId));
    var rest =
        cloud.batched().portsByGroup.get(List.of(groupId)).stream()
            .filter(port -> port.isIn(groupId))
            .toList();
    remove(groupId, rest.stream().map(Port::id).toList(), rest);
  }

  private void remove(String groupId, List<String> portIds, List<Port> ports) {
    // Older controllers tagged each port with the group's ID. Remove the tag first: afterwards
    // nothing leads to the port.
    ports.stream()
        .filter(port -> port.tags().contains(groupId))
        .forEach(port -> cloud.ports().deleteTag(port.id(), groupId));
    edit(portIds, ports, new PortChange.RemoveGroup(groupId));
  }

  private void edit(List<String> portIds, List<Port> ports, PortChange change) {
    try {
      var edited = cloud.portEditor().apply(ports, change, () -> barrier.awaitOthers(EDIT_WAITS));
      cloud.portIndex().edited(portIds, edited);
    } catch (ProblemException failure) {
      cloud.portIndex().invalidate();
      throw failure;
    }
  }

  /** Omits the ports that do not exist. */
  private List<Port> fresh(List<String> portIds) {
    var oldest = time.elapsed().minus(SHARED_FOR);
    synchronized (reads) {
      reads.values().removeIf(read -> read.at().compareTo(oldest) < 0);
      var unread = portIds.stream().filter(id -> !reads.containsKey(id)).toList();
      var found =
          cloud.ports().withIds(unread).stream()
              .collect(toMap(Port::id, port -> port, (first, _) -> first));
      var now = time.elapsed();
      unread.forEach(id -> reads.put(id, new PortRead(Optional.ofNullable(found.get(id)), now)));
      return portIds.stream()
          .distinct()
          .flatMap(id -> requireNonNull(reads.get(id)).port().stream())
          .toList();
    }
  }
}
