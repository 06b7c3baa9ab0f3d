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

/** Reads Neutron's networks, and remembers for a few minutes those that it found. */
public final class Networks {
  private static final Duration LIFETIME = Duration.ofMinutes(10);
  private static final String EXTERNAL = "router:external";

  private final OpenStack cloud;
  private final LookupCache<String, Network> byId;
  private final LookupCache<String, List<Network>> byFilter;

  public Networks(OpenStack cloud, Timekeeper time) {
    this.cloud = cloud;
    this.byId = new LookupCache<>(time, LIFETIME);
    this.byFilter = new LookupCache<>(time, LIFETIME);
  }

  public Optional<Network> find(String id) {
    return byId.get(
        id,
        () -> neutron().find(Call.get("network_get", "networks", id), "network", Network.class));
  }

  /** In Neutron's order. */
  public List<Network> external() {
    return byFilter
        .get(EXTERNAL, () -> Optional.of(listExternal()).filter(found -> !found.isEmpty()))
        .orElse(List.of());
  }

  private List<Network> listExternal() {
    var call =
        Call.get("network_list", "networks")
            .where(EXTERNAL, "true")
            .where("fields", List.of("id", "name", "subnets", EXTERNAL));
    var networks = neutron().list(call, "networks", Network.class);
    networks.forEach(network -> byId.put(network.id(), network));
    return networks.stream().filter(Network::external).toList();
  }

  private ServiceApi neutron() {
    return cloud.api(ServiceType.NETWORK);
  }
}
