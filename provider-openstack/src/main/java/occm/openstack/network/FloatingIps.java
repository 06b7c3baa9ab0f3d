package occm.openstack.network;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;

/** Neutron's floating IPs. */
public final class FloatingIps {
  private static final String ONE = "floatingip";
  private static final String MANY = "floatingips";

  /** A new floating IP. Neutron chooses the subnet and the address where they are empty. */
  public record Order(
      String networkId, String subnetId, String address, String portId, String description) {}

  /** What a list can be narrowed by. */
  public enum Filter {
    TAG("tags-any"),
    PORT("port_id"),
    ADDRESS("floating_ip_address");

    private final String parameter;

    Filter(String parameter) {
      this.parameter = parameter;
    }

    public boolean matches(FloatingIp ip, List<String> values) {
      return switch (this) {
        case TAG -> !Collections.disjoint(ip.tags(), values);
        case PORT -> values.contains(ip.portId());
        case ADDRESS -> values.contains(ip.floatingIpAddress());
      };
    }
  }

  private final OpenStack cloud;

  public FloatingIps(OpenStack cloud) {
    this.cloud = cloud;
  }

  /** Empty if the project has more than {@code most}. */
  public Optional<List<FloatingIp>> ofProject(int most) {
    return neutron().listIfAtMost(most, listing(), MANY, FloatingIp.class);
  }

  /** The project's floating IPs that have any of the values. */
  public List<FloatingIp> matching(Filter filter, List<String> values) {
    var call = listing().where(filter.parameter, values);
    // A Neutron that lacks a filter ignores it.
    return neutron().list(call, MANY, FloatingIp.class, ip -> filter.matches(ip, values));
  }

  public FloatingIp create(Order order) {
    var fields =
        new TreeMap<>(
            Map.of(
                "floating_network_id",
                order.networkId(),
                "subnet_id",
                order.subnetId(),
                "floating_ip_address",
                order.address(),
                "port_id",
                order.portId(),
                "description",
                order.description()));
    fields.values().removeIf(String::isEmpty);
    return neutron()
        .send(Call.post("floating_ip_create", MANY).sending(ONE, fields), ONE, FloatingIp.class);
  }

  /** Fails if it has changed since it was read, since Neutron would move it off another port. */
  public void attach(FloatingIp free, String portId) {
    var call =
        Call.put("floating_ip_update", MANY, free.id()).sending(ONE, Map.of("port_id", portId));
    neutron().send(Revisions.guard(call, free.revisionNumber()));
  }

  public void detach(String id) {
    neutron()
        .remove(
            Call.put("floating_ip_update", MANY, id)
                .sending(ONE, Collections.singletonMap("port_id", null)));
  }

  public void setTags(String id, List<String> tags) {
    neutron().send(Call.put("floating_ip_tag_update", MANY, id, "tags").sending("tags", tags));
  }

  public void delete(String id) {
    neutron().remove(Call.delete("floating_ip_delete", MANY, id));
  }

  private Call listing() {
    return Call.get("floating_ip_list", MANY)
        .where("project_id", cloud.projectId())
        .where(
            "fields",
            List.of(
                "id",
                "floating_ip_address",
                "floating_network_id",
                "port_id",
                "router_id",
                "description",
                "tags",
                "revision_number"));
  }

  private ServiceApi neutron() {
    return cloud.api(ServiceType.NETWORK);
  }
}
