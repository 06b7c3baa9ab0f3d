package occm.openstack.network;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A port that one of Octavia's providers may have made for a VIP. */
public record VipPort(
    String id, String name, String deviceId, String deviceOwner, String createdAt) {
  static final List<String> FIELDS =
      List.of("id", "name", "device_id", "device_owner", "created_at");

  /** Before 8.1, the ovn provider gave its ports no owner. */
  static final List<String> OWNERS = List.of("Octavia", "ovn-lb:vip", "");

  private static final Pattern OVN_NAME =
      Pattern.compile("ovn-lb-vip-(?:additional-\\d+-)?([0-9a-f-]{36})");

  /**
   * The load balancer that it was made for. A port without an owner shows that only in its name.
   */
  public Optional<String> loadBalancerId() {
    if (!deviceOwner.isEmpty() && OWNERS.contains(deviceOwner) && deviceId.startsWith("lb-")) {
      return Optional.of(deviceId.substring("lb-".length()));
    }
    var ovn = OVN_NAME.matcher(name);
    return ovn.matches() ? Optional.of(ovn.group(1)) : Optional.empty();
  }

  /** False if Neutron keeps no times. */
  boolean wasCreatedSince(Instant moment) {
    return !createdAt.isEmpty() && !Instant.parse(createdAt).isBefore(moment);
  }
}
