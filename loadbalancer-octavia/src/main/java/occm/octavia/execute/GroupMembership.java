package occm.octavia.execute;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import occm.octavia.observed.Cloud;
import occm.openstack.network.Port;
import occm.openstack.network.PortChange;

/** Puts security groups on ports and takes them off, for all Services. */
public final class GroupMembership {
  // Services that edit at one moment share a reading. The port's revision guards the write.
  private static final Duration SAME_MOMENT = Duration.ofSeconds(1);

  private record Reading(Optional<Port> port, Duration at) {}

  private final Cloud cloud;
  private final Timekeeper time;
  private final Map<String, Reading> readings = new HashMap<>();

  public GroupMembership(Cloud cloud, Timekeeper time) {
    this.cloud = cloud;
    this.time = time;
  }

  void join(String groupId, List<String> portIds) {
    edit(portIds, fresh(portIds), new PortChange.AddGroup(groupId));
  }

  void leave(String groupId, List<String> portIds) {
    leave(groupId, portIds, fresh(portIds));
  }

  /** The ports that all Services know of go first, so that the list for this one alone is short. */
  void empty(String groupId) {
    leave(groupId, cloud.portIndex().lastKnownWith(groupId));
    var rest = cloud.ports().inSecurityGroup(groupId);
    leave(groupId, rest.stream().map(Port::id).toList(), rest);
  }

  private void leave(String groupId, List<String> portIds, List<Port> ports) {
    // Older controllers tagged each port with the group's ID. The tag goes while the group still
    // leads to it.
    ports.stream()
        .filter(port -> port.tags().contains(groupId))
        .forEach(port -> cloud.ports().deleteTag(port.id(), groupId));
    edit(portIds, ports, new PortChange.RemoveGroup(groupId));
  }

  private void edit(List<String> portIds, List<Port> ports, PortChange change) {
    try {
      cloud.portIndex().edited(portIds, cloud.portEditor().apply(ports, change));
    } catch (ProblemException failure) {
      cloud.portIndex().invalidate();
      throw failure;
    }
  }

  /** Leaves out those that do not exist. */
  private List<Port> fresh(List<String> portIds) {
    var oldest = time.elapsed().minus(SAME_MOMENT);
    synchronized (readings) {
      readings.values().removeIf(reading -> reading.at().compareTo(oldest) < 0);
      var unread = portIds.stream().filter(id -> !readings.containsKey(id)).toList();
      var found =
          cloud.ports().withIds(unread).stream()
              .collect(toMap(Port::id, port -> port, (first, _) -> first));
      var now = time.elapsed();
      unread.forEach(id -> readings.put(id, new Reading(Optional.ofNullable(found.get(id)), now)));
      return portIds.stream()
          .distinct()
          .flatMap(id -> requireNonNull(readings.get(id)).port().stream())
          .toList();
    }
  }
}
