package occm.openstack.network;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.Optional;
import occm.core.time.Timekeeper;
import occm.openstack.api.OpenStack;
import occm.openstack.cache.LookupCache;

/**
 * Finds the external network that a subnet's router reaches, and remembers it for a few minutes.
 */
public final class Gateways {
  private final Routers routers;
  private final Ports ports;
  private final LookupCache<String, String> bySubnet;

  public Gateways(OpenStack cloud, Timekeeper time) {
    this.routers = new Routers(cloud);
    this.ports = new Ports(cloud);
    this.bySubnet = new LookupCache<>(time, Duration.ofMinutes(10));
  }

  public Optional<String> networkOf(String subnetId) {
    return bySubnet.get(subnetId, () -> read(subnetId));
  }

  private Optional<String> read(String subnetId) {
    var all = routers.list().stream().filter(one -> one.gatewayNetworkId().isPresent()).toList();
    var attached =
        ports.ofDevices(all.stream().map(Router::id).toList()).stream()
            .filter(port -> port.fixedIps().stream().anyMatch(ip -> ip.subnetId().equals(subnetId)))
            .map(Port::deviceId)
            .collect(toSet());
    return all.stream()
        .filter(router -> attached.contains(router.id()))
        .findFirst()
        .flatMap(Router::gatewayNetworkId);
  }
}
