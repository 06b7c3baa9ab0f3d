package occm.openstack.network;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import occm.core.time.Timekeeper;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;
import occm.openstack.cache.LookupCache;

/** Reads Neutron's subnets, and remembers for a few minutes those that it found. */
public final class Subnets {
  private static final Duration LIFETIME = Duration.ofMinutes(10);

  private final OpenStack cloud;
  private final LookupCache<String, Subnet> byId;
  private final LookupCache<String, List<Subnet>> byNetwork;

  public Subnets(OpenStack cloud, Timekeeper time) {
    this.cloud = cloud;
    this.byId = new LookupCache<>(time, LIFETIME);
    this.byNetwork = new LookupCache<>(time, LIFETIME);
  }

  public Optional<Subnet> find(String id) {
    return byId.get(
        id, () -> neutron().find(Call.get("subnet_get", "subnets", id), "subnet", Subnet.class));
  }

  /** Those that the project may read, in Neutron's order. */
  public List<Subnet> ofNetwork(String networkId) {
    return byNetwork
        .get(networkId, () -> Optional.of(list(networkId)).filter(found -> !found.isEmpty()))
        .orElse(List.of());
  }

  private List<Subnet> list(String networkId) {
    var call =
        Call.get("subnet_list", "subnets")
            .where("network_id", networkId)
            .where(
                "fields",
                List.of(
                    "id",
                    "name",
                    "network_id",
                    "cidr",
                    "ipv6_address_mode",
                    "tags",
                    "host_routes"));
    var subnets = neutron().list(call, "subnets", Subnet.class);
    subnets.forEach(subnet -> byId.put(subnet.id(), subnet));
    return subnets;
  }

  private ServiceApi neutron() {
    return cloud.api(ServiceType.NETWORK);
  }
}
