package occm.e2e.differential;

import static occm.e2e.NewService.aService;

import io.fabric8.kubernetes.api.model.ServiceSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Generates random Services, and creates the cloud resources that they refer to. */
final class ServiceCases {
  private final RandomEnvironment environment;
  private final RandomChoices choices;
  private int nodePort = 30_000;

  ServiceCases(RandomEnvironment environment, RandomChoices choices) {
    this.environment = environment;
    this.choices = choices;
  }

  /** The first is plain, and the last shares its load balancer. */
  List<ServiceCase> draw(int count) {
    var host = aService("host").port(80).build();
    host.getSpec().setIpFamilies(List.of("IPv4"));
    host.getSpec().getPorts().getFirst().setNodePort(nodePort++);
    var all = new ArrayList<>(List.of(new ServiceCase(environment, host, Optional.empty())));
    avoidUpstreamCrash(all.getFirst());
    for (int index = 1; index < count; index++) {
      // Without tags upstream refuses a guest, and deletes the host's load balancer along with it.
      all.add(draw(index, index == count - 1 && environment.hasOctavia(5)));
      avoidUpstreamCrash(all.getLast());
    }
    return all;
  }

  /** Upstream crashes when it makes a security group knowing only the VIP's network. */
  private void avoidUpstreamCrash(ServiceCase each) {
    if (environment.isOn("manage-security-groups")
        && each.has("network-id")
        && each.memberSubnet().isEmpty()) {
      each.service()
          .getMetadata()
          .getAnnotations()
          .put(ServiceCase.PREFIX + "member-subnet-id", environment.ids.privateSubnetId());
    }
  }

  private ServiceCase draw(int index, boolean guest) {
    var draft = aService("service-" + index);
    int ports = choices.oneOf(1, 1, 2, 3);
    boolean mixed = choices.chance(30);
    for (int port = 0; port < ports; port++) {
      draft.port(mixed ? choices.oneOf("TCP", "UDP", "UDP", "SCTP") : "TCP", 8000 + port);
    }
    var service = draft.build();
    var spec = service.getSpec();
    var annotations = new TreeMap<String, String>();
    boolean ipv6 = !guest && choices.chance(10);
    spec.setIpFamilyPolicy("PreferDualStack");
    spec.setIpFamilies(ipv6 ? List.of("IPv6", "IPv4") : List.of("IPv4", "IPv6"));
    traffic(spec);
    ranges(spec, annotations, ipv6);
    listeners(annotations);
    pools(annotations);
    if (ipv6) {
      annotations.put("subnet-id", environment.ids.privateIpv6SubnetId());
      choices.maybe(70, annotations, "member-subnet-id", environment.ids.privateIpv6SubnetId());
    } else if (!guest) {
      placement(spec, annotations, index);
    }
    annotations.forEach(
        (key, value) ->
            service
                .getMetadata()
                .getAnnotations()
                .put(key.contains("/") ? key : ServiceCase.PREFIX + key, value));
    return new ServiceCase(environment, service, Optional.of("host").filter(_ -> guest));
  }

  /** Node ports are chosen here, so that both controllers get the same ones. */
  private void traffic(ServiceSpec spec) {
    spec.setAllocateLoadBalancerNodePorts(!choices.chance(4));
    if (spec.getAllocateLoadBalancerNodePorts()) {
      spec.getPorts().forEach(port -> port.setNodePort(nodePort++));
    }
    if (choices.chance(25)) {
      spec.setExternalTrafficPolicy("Local");
      spec.setHealthCheckNodePort(nodePort++);
    }
    spec.setSessionAffinity(choices.chance(20) ? "ClientIP" : "None");
  }

  private void ranges(ServiceSpec spec, Map<String, String> annotations, boolean ipv6) {
    if (choices.chance(15)) {
      spec.setLoadBalancerSourceRanges(
          ipv6 ? List.of("2001:db8::/32") : List.of("192.0.2.0/24", " 198.51.100.7/25"));
    }
    choices.maybe(
        10, annotations, ServiceCase.RANGES, ipv6 ? "fd00::/8" : "10.0.0.0/8, 192.0.2.1/32");
  }

  private void listeners(Map<String, String> annotations) {
    int seldom = environment.isOvn() ? 3 : 15;
    choices.maybe(seldom, annotations, "proxy-protocol", "true", "v1", "v2", "false");
    choices.maybe(seldom, annotations, "x-forwarded-for", "true", "true", "false");
    choices.maybe(seldom, annotations, "default-tls-container-ref", environment.certificate, "");
    choices.maybe(20, annotations, "connection-limit", "-1", "100", "50000");
    choices.maybe(15, annotations, "timeout-client-data", "0", "70000");
    choices.maybe(15, annotations, "timeout-member-data", "3600000");
    choices.maybe(15, annotations, "timeout-member-connect", "1000");
    choices.maybe(15, annotations, "timeout-tcp-inspect", "250", "250", "250", "250", "2s");
    choices.maybe(10, annotations, "hostname", "web.example.org");
  }

  private void pools(Map<String, String> annotations) {
    choices.maybe(
        environment.isOvn() ? 3 : 20, annotations, "lb-method", "LEAST_CONNECTIONS", "SOURCE_IP");
    choices.maybe(25, annotations, "enable-health-monitor", "true", "false");
    choices.maybe(15, annotations, "health-monitor-delay", "10", "60");
    choices.maybe(15, annotations, "health-monitor-timeout", "1", "4");
    choices.maybe(15, annotations, "health-monitor-max-retries", "2");
    choices.maybe(15, annotations, "health-monitor-max-retries-down", "7");
    choices.maybe(
        20, annotations, "node-selector", "pool=odd", "pool=, kubernetes.io/os=linux", "gpu", "");
  }

  private void placement(ServiceSpec spec, Map<String, String> annotations, int index) {
    var ids = environment.ids;
    choices.maybe(25, annotations, ServiceCase.INTERNAL, "true", "true", "false");
    boolean internal =
        environment.isOn("internal-lb") || "true".equals(annotations.get(ServiceCase.INTERNAL));
    choices.maybe(15, annotations, "class", "gold", "placed");
    choices.maybe(15, annotations, "subnet-id", ids.privateSubnetId());
    choices.maybe(8, annotations, "network-id", ids.privateNetworkId());
    choices.maybe(
        12, annotations, "member-subnet-id", ids.privateSubnetId(), ids.storageSubnetId());
    choices.maybe(15, annotations, "floating-network-id", ids.publicNetworkId(), "");
    choices.maybe(8, annotations, "floating-subnet-id", environment.edgeSubnet);
    choices.maybe(12, annotations, "floating-subnet", "edge-?", "~.*-b", "!public*", "edge-{b,c}");
    choices.maybe(
        10, annotations, "floating-subnet-tags", "silver", "&silver", "!gold", "!&gold,x");
    choices.maybe(10, annotations, "keep-floatingip", "true", "false");
    choices.maybe(10, annotations, "flavor-id", environment.flavor, "");
    choices.maybe(10, annotations, "availability-zone", "east", "");
    if (choices.chance(7)) {
      var network = internal ? ids.storageNetworkId() : ids.privateNetworkId();
      var port = environment.create("port", "\"network_id\": \"" + network + "\"");
      annotations.put("port-id", port.path("id").asString());
    } else if (choices.chance(12)) {
      spec.setLoadBalancerIP(internal ? "10.0.9." + index : freeFloatingIp());
    } else if (internal && choices.chance(25)) {
      annotations.put("subnet-id", ids.storageSubnetId());
      annotations.put("network-id", ids.storageNetworkId());
    }
  }

  private String freeFloatingIp() {
    return environment
        .create(
            "floatingip", "\"floating_network_id\": \"" + environment.ids.publicNetworkId() + "\"")
        .path("floating_ip_address")
        .asString();
  }
}
