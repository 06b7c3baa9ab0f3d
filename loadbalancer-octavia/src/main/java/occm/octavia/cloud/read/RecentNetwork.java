package occm.octavia.cloud.read;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.Cloud;
import occm.octavia.model.observed.Firewalls;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.observed.Routing;
import occm.octavia.model.spec.Endpoint;
import occm.openstack.api.OpenStackException;
import occm.openstack.network.Router;
import occm.openstack.network.Routers;
import occm.openstack.network.SecurityGroup;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The security groups and routers on the way to the Nodes. All Services share one read of each in a
 * drift check. A read that fails leaves the last answer, since a load balancer must not wait for
 * it.
 */
public final class RecentNetwork {
  private static final Logger LOG = LoggerFactory.getLogger(RecentNetwork.class);
  private static final Duration SHARED_FOR = Duration.ofSeconds(1);
  private static final Duration LIFETIME = Duration.ofMinutes(5);
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(30);

  private final Routers routers;
  private final Timekeeper time;
  private final Set<String> groupIdsRead = new HashSet<>();
  private final Map<String, Duration> readAt = new HashMap<>();
  private final Map<String, Duration> failedAt = new HashMap<>();
  private Firewalls firewalls = new Firewalls(PortView.EMPTY, Map.of());
  private Routing routing = Routing.UNKNOWN;

  public RecentNetwork(Routers routers, Timekeeper time) {
    this.routers = routers;
    this.time = time;
  }

  public synchronized void invalidate() {
    readAt.clear();
  }

  public synchronized Firewalls firewalls(
      Cloud cloud, CloudReads reads, List<Endpoint> nodes, boolean fresh) {
    attempt(
        "security groups",
        fresh,
        due -> {
          if (fresh) {
            cloud.portIndex().invalidateIfOlderThan(SHARED_FOR);
          }
          var ports = cloud.portIndex().covering(nodes);
          if (!due && ports.equals(firewalls.ports())) {
            return;
          }
          var groups = new HashMap<>(due ? Map.<String, SecurityGroup>of() : firewalls.groups());
          var ids =
              ports.ofAll(nodes).flatMap(port -> port.securityGroups().stream()).collect(toSet());
          var unread = new TreeSet<>(ids);
          unread.removeAll(due ? Set.of() : groupIdsRead);
          for (var group : fresh ? List.<SecurityGroup>of() : reads.groupsAtHand()) {
            if (unread.remove(group.id())) {
              groups.put(group.id(), group);
            }
          }
          cloud.groups().withIds(unread).forEach(group -> groups.put(group.id(), group));
          groupIdsRead.clear();
          groupIdsRead.addAll(ids);
          firewalls = new Firewalls(ports, groups);
        });
    return firewalls;
  }

  public synchronized Routing routing(Cloud cloud, boolean fresh) {
    attempt(
        "routers",
        fresh,
        due -> {
          var all = due && cloud.hasFloatingIps() ? routers.listWithRoutes() : routing.routers();
          // A new interface raises its router's revision.
          if (!all.equals(routing.routers())
              || (due && all.stream().anyMatch(one -> one.revisionNumber().isEmpty()))) {
            var subnetIds = new HashMap<String, Set<String>>();
            for (var port : cloud.ports().ofDevices(all.stream().map(Router::id).toList())) {
              if (!port.deviceOwner().equals("network:router_gateway")) {
                port.fixedIps()
                    .forEach(
                        ip ->
                            subnetIds
                                .computeIfAbsent(port.deviceId(), _ -> new HashSet<>())
                                .add(ip.subnetId()));
              }
            }
            routing = new Routing(all, subnetIds);
          }
        });
    return routing;
  }

  /** Tells {@code read} whether the last answer is too old. */
  private void attempt(String what, boolean fresh, Consumer<Boolean> read) {
    if (isWithin(failedAt.get(what), AFTER_FAILURE)) {
      return;
    }
    boolean due = !isWithin(readAt.get(what), fresh ? SHARED_FOR : LIFETIME);
    try {
      read.accept(due);
      if (due) {
        readAt.put(what, time.elapsed());
      }
    } catch (OpenStackException failure) {
      failedAt.put(what, time.elapsed());
      LOG.warn("Could not read the {} on the way to the Nodes: {}", what, failure.getMessage());
    }
  }

  private boolean isWithin(@Nullable Duration then, Duration age) {
    return then != null && time.elapsed().minus(then).compareTo(age) < 0;
  }
}
