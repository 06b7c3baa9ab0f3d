package occm.openstack.compute;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.core.net.Ip;

/**
 * A Nova server.
 *
 * @param powerState as the host last reported it; 0 if Nova does not know
 * @param taskState empty unless a task, such as a start, is under way
 * @param addresses by network name
 */
public record Server(
    String id,
    String name,
    String status,
    @JsonProperty("OS-EXT-STS:power_state") int powerState,
    @JsonProperty("OS-EXT-STS:task_state") String taskState,
    @JsonProperty("hostId") String hostId,
    @JsonProperty("OS-EXT-AZ:availability_zone") String zone,
    Optional<Flavor> flavor,
    @JsonProperty("accessIPv4") String accessIpv4,
    @JsonProperty("accessIPv6") String accessIpv6,
    Optional<Metadata> metadata,
    Map<String, List<Address>> addresses) {

  private static final int POWERED_OFF = 4;
  private static final Set<String> STOPPED = Set.of("SHUTOFF", "SHELVED", "SHELVED_OFFLOADED");

  /** Nova gives the ID before microversion 2.47, and the name from then on. */
  public record Flavor(String id, String originalName) {}

  /** The one key of the server's metadata that matters to a Node. */
  public record Metadata(String hostname) {}

  public record Address(String addr, @JsonProperty("OS-EXT-IPS:type") String type) {
    public boolean floating() {
      return type.equals("floating");
    }
  }

  /** A paused or suspended server does not count, since it resumes with its memory intact. */
  public boolean shutOff() {
    return STOPPED.contains(status) || deleted();
  }

  /** The status alone is only what Nova intends, and stays SHUTOFF while the server starts. */
  public boolean confirmedOff() {
    // An offloaded server has no host that could report its power state.
    return STOPPED.contains(status)
        && (powerState == POWERED_OFF || status.equals("SHELVED_OFFLOADED"))
        && taskState.isEmpty();
  }

  /** With a reclaim interval, Nova powers a deleted server off and keeps it for that long. */
  public boolean deleted() {
    return status.equals("SOFT_DELETED") || status.equals("DELETED");
  }

  public boolean hasAnyOf(Set<Ip> ips) {
    return addresses.values().stream()
        .flatMap(List::stream)
        .flatMap(address -> Ip.parse(address.addr()).stream())
        .anyMatch(ips::contains);
  }
}
