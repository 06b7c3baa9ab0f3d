package occm.octavia.placement;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.time.Timekeeper;
import occm.octavia.observed.Addresses;
import occm.octavia.observed.Cloud;
import occm.octavia.settings.ServiceSettings;
import occm.octavia.settings.SubnetPattern;
import occm.openstack.cache.LookupCache;
import occm.openstack.network.Network;
import occm.openstack.network.Port;
import occm.openstack.network.Router;
import occm.openstack.network.Subnet;

/** Chooses the network and the subnets of a floating IP. */
final class FloatingNetworks {
  private final Cloud cloud;
  private final LookupCache<String, String> gatewayBySubnet;

  FloatingNetworks(Cloud cloud, Timekeeper time) {
    this.cloud = cloud;
    this.gatewayBySubnet = new LookupCache<>(time, Duration.ofMinutes(10));
  }

  Optional<Placement.Floating> choose(
      ServiceSettings.Floating settings,
      List<Subnet> vipSubnets,
      boolean mayDetect,
      List<Problem> errors) {
    var named =
        Optional.of(settings.subnetId()).filter(id -> !id.isEmpty()).flatMap(cloud.subnets()::find);
    if (named.isEmpty() && !settings.subnetId().isEmpty()) {
      errors.add(PlacementReader.notFound("subnet", settings.subnetId(), "floating-subnet-id"));
      return Optional.empty();
    }
    return Optional.of(settings.networkId())
        .filter(id -> !id.isEmpty())
        .or(() -> named.map(Subnet::networkId))
        .or(
            () ->
                mayDetect || settings.pattern().isPresent() ? detect(vipSubnets) : Optional.empty())
        .map(
            networkId ->
                new Placement.Floating(
                    networkId,
                    named
                        .map(subnet -> checked(subnet, networkId, errors))
                        .or(
                            () ->
                                settings
                                    .pattern()
                                    .map(pattern -> matching(pattern, networkId, errors)))
                        .orElse(List.of())));
  }

  private static List<Subnet> checked(Subnet subnet, String networkId, List<Problem> errors) {
    if (!subnet.networkId().equals(networkId)) {
      errors.add(
          new Problem(
              "InvalidSetting",
              "floating-subnet-id is \"%s\", which is not on the floating network %s."
                  .formatted(subnet.id(), networkId),
              "Choose one of that network's subnets, or set floating-network-id to "
                  + subnet.networkId()
                  + "."));
    }
    return List.of(subnet);
  }

  private List<Subnet> matching(SubnetPattern pattern, String networkId, List<Problem> errors) {
    var visible = cloud.subnets().ofNetwork(networkId);
    var matching = visible.stream().filter(pattern::matches).toList();
    if (matching.isEmpty()) {
      errors.add(
          new Problem(
              "InvalidSetting",
              "floating-subnet and floating-subnet-tags ask for \"%s\", which no subnet of network %s matches."
                  .formatted(pattern, networkId),
              visible.isEmpty()
                  ? "The project can see none of its subnets, so remove them."
                  : "It has: " + visible.stream().map(Subnet::name).collect(joining(", ")) + "."));
    }
    return matching;
  }

  /** A router of another project cannot be seen, so any external network is the last resort. */
  private Optional<String> detect(List<Subnet> vipSubnets) {
    if (!cloud.extensions().has("router")) {
      return Optional.empty();
    }
    return vipSubnets.stream()
        .flatMap(subnet -> gatewayBySubnet.get(subnet.id(), () -> gatewayOf(subnet)).stream())
        .findFirst()
        .or(
            () ->
                cloud.networks().external().stream()
                    .filter(this::mayHaveIpv4)
                    .map(Network::id)
                    .findFirst());
  }

  private Optional<String> gatewayOf(Subnet subnet) {
    var routers =
        cloud.routers().list().stream()
            .filter(router -> router.gatewayNetworkId().isPresent())
            .toList();
    var attached =
        cloud.ports().ofDevices(routers.stream().map(Router::id).toList()).stream()
            .filter(
                port ->
                    port.fixedIps().stream()
                        .anyMatch(fixed -> fixed.subnetId().equals(subnet.id())))
            .map(Port::deviceId)
            .collect(toSet());
    return routers.stream()
        .filter(router -> attached.contains(router.id()))
        .flatMap(router -> router.gatewayNetworkId().stream())
        .findFirst();
  }

  private boolean mayHaveIpv4(Network network) {
    var ipv6 =
        cloud.subnets().ofNetwork(network.id()).stream()
            .filter(subnet -> Addresses.familyOf(subnet.cidr()) == IpFamily.IPV6)
            .map(Subnet::id)
            .toList();
    return !ipv6.containsAll(network.subnets());
  }
}
