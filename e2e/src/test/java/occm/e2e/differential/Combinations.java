package occm.e2e.differential;

import static occm.e2e.NewService.aService;

import io.fabric8.kubernetes.api.model.ServiceSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Draws random Services for a site, and makes by hand what they refer to. */
final class Combinations {
  private final Site site;
  private final Dice dice;
  private int nodePort = 30_000;

  Combinations(Site site, Dice dice) {
    this.site = site;
    this.dice = dice;
  }

  /** The first is plain, and the last shares its load balancer. */
  List<Combination> draw(int count) {
    var host = aService("host").port(80).build();
    host.getSpec().setIpFamilies(List.of("IPv4"));
    host.getSpec().getPorts().getFirst().setNodePort(nodePort++);
    var all = new ArrayList<>(List.of(new Combination(site, host, Optional.empty())));
    keepUpstreamAlive(all.getFirst());
    for (int index = 1; index < count; index++) {
      // Without tags upstream refuses a guest, and deletes the host's load balancer along with it.
      all.add(draw(index, index == count - 1 && site.hasOctavia(5)));
      keepUpstreamAlive(all.getLast());
    }
    return all;
  }

  /** Upstream crashes when it makes a security group knowing only the VIP's network. */
  private void keepUpstreamAlive(Combination each) {
    if (site.isOn("manage-security-groups")
        && each.has("network-id")
        && each.memberSubnet().isEmpty()) {
      each.service()
          .getMetadata()
          .getAnnotations()
          .put(Combination.PREFIX + "member-subnet-id", site.ids.privateSubnetId());
    }
  }

  private Combination draw(int index, boolean guest) {
    var draft = aService("service-" + index);
    int ports = dice.oneOf(1, 1, 2, 3);
    boolean mixed = dice.chance(30);
    for (int port = 0; port < ports; port++) {
      draft.port(mixed ? dice.oneOf("TCP", "UDP", "UDP", "SCTP") : "TCP", 8000 + port);
    }
    var service = draft.build();
    var spec = service.getSpec();
    var annotations = new TreeMap<String, String>();
    boolean ipv6 = !guest && dice.chance(10);
    spec.setIpFamilyPolicy("PreferDualStack");
    spec.setIpFamilies(ipv6 ? List.of("IPv6", "IPv4") : List.of("IPv4", "IPv6"));
    traffic(spec);
    ranges(spec, annotations, ipv6);
    listeners(annotations);
    pools(annotations);
    if (ipv6) {
      annotations.put("subnet-id", site.ids.privateIpv6SubnetId());
      dice.maybe(70, annotations, "member-subnet-id", site.ids.privateIpv6SubnetId());
    } else if (!guest) {
      placement(spec, annotations, index);
    }
    annotations.forEach(
        (key, value) ->
            service
                .getMetadata()
                .getAnnotations()
                .put(key.contains("/") ? key : Combination.PREFIX + key, value));
    return new Combination(site, service, Optional.of("host").filter(_ -> guest));
  }

  /** Node ports are chosen here, so that both controllers meet the same ones. */
  private void traffic(ServiceSpec spec) {
    spec.setAllocateLoadBalancerNodePorts(!dice.chance(4));
    if (spec.getAllocateLoadBalancerNodePorts()) {
      spec.getPorts().forEach(port -> port.setNodePort(nodePort++));
    }
    if (dice.chance(25)) {
      spec.setExternalTrafficPolicy("Local");
      spec.setHealthCheckNodePort(nodePort++);
    }
    spec.setSessionAffinity(dice.chance(20) ? "ClientIP" : "None");
  }

  private void ranges(ServiceSpec spec, Map<String, String> annotations, boolean ipv6) {
    if (dice.chance(15)) {
      spec.setLoadBalancerSourceRanges(
          ipv6 ? List.of("2001:db8::/32") : List.of("192.0.2.0/24", " 198.51.100.7/25"));
    }
    dice.maybe(10, annotations, Combination.RANGES, ipv6 ? "fd00::/8" : "10.0.0.0/8, 192.0.2.1/32");
  }

  private void listeners(Map<String, String> annotations) {
    int seldom = site.isOvn() ? 3 : 15;
    dice.maybe(seldom, annotations, "proxy-protocol", "true", "v1", "v2", "false");
    dice.maybe(seldom, annotations, "x-forwarded-for", "true", "true", "false");
    dice.maybe(seldom, annotations, "default-tls-container-ref", site.certificate, "");
    dice.maybe(20, annotations, "connection-limit", "-1", "100", "50000");
    dice.maybe(15, annotations, "timeout-client-data", "0", "70000");
    dice.maybe(15, annotations, "timeout-member-data", "3600000");
    dice.maybe(15, annotations, "timeout-member-connect", "1000");
    dice.maybe(15, annotations, "timeout-tcp-inspect", "250", "250", "250", "250", "2s");
    dice.maybe(10, annotations, "hostname", "web.example.org");
  }

  private void pools(Map<String, String> annotations) {
    dice.maybe(site.isOvn() ? 3 : 20, annotations, "lb-method", "LEAST_CONNECTIONS", "SOURCE_IP");
    dice.maybe(25, annotations, "enable-health-monitor", "true", "false");
    dice.maybe(15, annotations, "health-monitor-delay", "10", "60");
    dice.maybe(15, annotations, "health-monitor-timeout", "1", "4");
    dice.maybe(15, annotations, "health-monitor-max-retries", "2");
    dice.maybe(15, annotations, "health-monitor-max-retries-down", "7");
    dice.maybe(
        20, annotations, "node-selector", "pool=odd", "pool=, kubernetes.io/os=linux", "gpu", "");
  }

  private void placement(ServiceSpec spec, Map<String, String> annotations, int index) {
    var ids = site.ids;
    dice.maybe(25, annotations, Combination.INTERNAL, "true", "true", "false");
    boolean internal =
        site.isOn("internal-lb") || "true".equals(annotations.get(Combination.INTERNAL));
    dice.maybe(15, annotations, "class", "gold", "placed");
    dice.maybe(15, annotations, "subnet-id", ids.privateSubnetId());
    dice.maybe(8, annotations, "network-id", ids.privateNetworkId());
    dice.maybe(12, annotations, "member-subnet-id", ids.privateSubnetId(), ids.storageSubnetId());
    dice.maybe(15, annotations, "floating-network-id", ids.publicNetworkId(), "");
    dice.maybe(8, annotations, "floating-subnet-id", site.edgeSubnet);
    dice.maybe(12, annotations, "floating-subnet", "edge-?", "~.*-b", "!public*", "edge-{b,c}");
    dice.maybe(10, annotations, "floating-subnet-tags", "silver", "&silver", "!gold", "!&gold,x");
    dice.maybe(10, annotations, "keep-floatingip", "true", "false");
    dice.maybe(10, annotations, "flavor-id", site.flavor, "");
    dice.maybe(10, annotations, "availability-zone", "east", "");
    if (dice.chance(7)) {
      var network = internal ? ids.storageNetworkId() : ids.privateNetworkId();
      var port = site.create("port", "\"network_id\": \"" + network + "\"");
      annotations.put("port-id", port.path("id").asString());
    } else if (dice.chance(12)) {
      spec.setLoadBalancerIP(internal ? "10.0.9." + index : freeFloatingIp());
    } else if (internal && dice.chance(25)) {
      annotations.put("subnet-id", ids.storageSubnetId());
      annotations.put("network-id", ids.storageNetworkId());
    }
  }

  private String freeFloatingIp() {
    return site.create(
            "floatingip", "\"floating_network_id\": \"" + site.ids.publicNetworkId() + "\"")
        .path("floating_ip_address")
        .asString();
  }
}
