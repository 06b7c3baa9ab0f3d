package occm.octavia.cloud;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.Optional;
import occm.core.time.Timekeeper;
import occm.openstack.cache.LookupCache;
import occm.openstack.network.Port;
import occm.openstack.network.Ports;
import occm.openstack.network.Router;
import occm.openstack.network.Routers;

/** Finds the external network that a subnet's router reaches. */
public final class Gateways {
  private final Routers routers;
  private final Ports ports;
  private final LookupCache<String, String> bySubnet;

  Gateways(Routers routers, Ports ports, Timekeeper time) {
    this.routers = routers;
    this.ports = ports;
    this.bySubnet = new LookupCache<>(time, Duration.ofMinutes(10));
  }

  Optional<String> networkOf(String subnetId) {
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
