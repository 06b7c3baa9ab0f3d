package occm.openstack.network;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import occm.core.net.Ip;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;

/** Reads Neutron's ports, always afresh. */
public final class Ports {
  // Keeps a URL, and the paging link that repeats it, within the usual limit of 8 KiB.
  static final int VALUES_PER_CALL = 100;

  // Neutron rounds times down to the second, and its host may not be Keystone's.
  private static final Duration CLOCK_TOLERANCE = Duration.ofSeconds(3);

  private record Device(String deviceId) {}

  private final OpenStack cloud;

  public Ports(OpenStack cloud) {
    this.cloud = cloud;
  }

  public Optional<Port> find(String id) {
    return neutron().find(Call.get("port_get", "ports", id), "port", Port.class);
  }

  /** Leaves out those that do not exist. */
  public List<Port> withIds(Collection<String> ids) {
    return matching("id", ids);
  }

  public List<Port> ofDevices(Collection<String> deviceIds) {
    return matching("device_id", deviceIds);
  }

  /** The ports on these networks that have one of these fixed IPs. */
  public List<Port> withAddresses(Collection<String> networkIds, Set<Ip> addresses) {
    var onNetworks =
        Call.get("port_list", "ports").where("network_id", networkIds).where("fields", Port.FIELDS);
    return addresses.stream()
        .filter(_ -> !networkIds.isEmpty())
        .map(address -> "ip_address=" + address)
        .sorted()
        // An escaped IPv6 address is twice as long as an ID.
        .gather(Gatherers.windowFixed(VALUES_PER_CALL / 2))
        .flatMap(
            some ->
                neutron().list(onNetworks.where("fixed_ips", some), "ports", Port.class).stream())
        .toList();
  }

  public List<Port> inSecurityGroup(String groupId) {
    return inSecurityGroups(List.of(groupId));
  }

  public List<Port> inSecurityGroups(List<String> groupIds) {
    // A Neutron without this filter ignores it and lists every port.
    return matching("security_groups", groupIds).stream()
        .filter(port -> groupIds.stream().anyMatch(port::isIn))
        .toList();
  }

  /** The servers, and other devices, with a port in any of these security groups. */
  public List<String> devicesInSecurityGroups(Collection<String> groupIds) {
    return groupIds.stream()
        .gather(Gatherers.windowFixed(VALUES_PER_CALL))
        .map(
            some ->
                Call.get("port_list", "ports")
                    .where("security_groups", some)
                    .where("fields", "device_id"))
        .flatMap(call -> neutron().list(call, "ports", Device.class).stream())
        .map(Device::deviceId)
        .distinct()
        .toList();
  }

  /** The project's ports that Octavia made for a VIP. */
  public List<VipPort> ofOctavia() {
    return ofOctavia(_ -> true);
  }

  /** Those made in this last period, to within seconds. Neutron has no filter by time. */
  public List<VipPort> ofOctaviaWithin(Duration period) {
    var since = cloud.now().minus(period).minus(CLOCK_TOLERANCE);
    return ofOctavia(port -> port.wasCreatedSince(since));
  }

  private List<VipPort> ofOctavia(Predicate<VipPort> wanted) {
    var call =
        Call.get("port_list", "ports")
            .where("project_id", cloud.projectId())
            .where("device_owner", VipPort.OWNERS)
            .where("fields", VipPort.FIELDS);
    return neutron()
        .list(call, "ports", VipPort.class, wanted.and(port -> port.loadBalancerId().isPresent()));
  }

  public Optional<VipPort> findVip(String id) {
    return neutron().find(Call.get("port_get", "ports", id), "port", VipPort.class);
  }

  public void delete(String id) {
    neutron().remove(Call.delete("port_delete", "ports", id));
  }

  /** Succeeds also if the tag or the port has already gone. */
  public void deleteTag(String portId, String tag) {
    neutron().remove(Call.delete("port_tag_delete", "ports", portId, "tags", tag));
  }

  private List<Port> matching(String filter, Collection<String> values) {
    return values.stream()
        .filter(value -> !value.isEmpty())
        .distinct()
        .gather(Gatherers.windowFixed(VALUES_PER_CALL))
        .map(
            some -> Call.get("port_list", "ports").where(filter, some).where("fields", Port.FIELDS))
        .flatMap(call -> neutron().list(call, "ports", Port.class).stream())
        .toList();
  }

  private ServiceApi neutron() {
    return cloud.api(ServiceType.NETWORK);
  }
}
