package occm.e2e.differential;

import static java.util.stream.Collectors.joining;
import static occm.e2e.NewNode.aNode;
import static occm.sim.http.Service.NETWORK;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import occm.sim.Simulator;
import occm.sim.Topology;
import tools.jackson.databind.JsonNode;

/** A random cloud with its Nodes and its cloud.conf. One seed gives the same IDs every time. */
final class RandomEnvironment {
  final Simulator cloud = new Simulator();
  final Topology ids = cloud.topology();
  final Map<String, String> config = new TreeMap<>();
  final List<Node> nodes = new ArrayList<>();
  final String flavor = cloud.loadBalancers().addFlavor("large");
  final String certificate = certificate();
  final String edgeSubnet = floatingSubnet("edge-a", "198.51.100.0/24", "gold");
  final String clusterName;
  final boolean nodesShowStorage;

  /** Every fifth environment has the ovn provider, and every fifth an old Octavia. */
  RandomEnvironment(int number, RandomChoices choices) {
    floatingSubnet("edge-b", "192.0.2.0/24", "silver");
    cloud
        .admin()
        .put(NETWORK, "networks/" + ids.publicNetworkId(), "{\"network\": {\"shared\": true}}");
    cloud.loadBalancers().addZone("east");
    clusterName = choices.oneOf("kubernetes", "prod", "team_a");
    nodesShowStorage = choices.chance(50);
    IntStream.range(0, 4).forEach(this::addNode);
    configure(choices);
    cloud.nodeNetwork().admitNodePorts(!isOn("manage-security-groups"));
    if (number % 5 == 3) {
      config.putAll(Map.of("lb-provider", "ovn", "lb-method", "SOURCE_IP_PORT"));
      config.remove("default-tls-container-ref");
    } else if (number % 5 == 4) {
      cloud.settings().octaviaMinorVersion(choices.oneOf(4, 11, 15));
    }
  }

  boolean isOn(String key) {
    return "true".equals(config.get(key));
  }

  boolean isOvn() {
    return "ovn".equals(config.get("lb-provider"));
  }

  boolean hasOctavia(int minorVersion) {
    return cloud.settings().octaviaMinorVersion() >= minorVersion;
  }

  String cloudConf() {
    return cloud.cloudConf()
        + """
        [LoadBalancerClass "gold"]
        floating-network-id=%s
        floating-subnet-tags=gold
        [LoadBalancerClass "placed"]
        subnet-id=%s
        floating-subnet-id=%s
        [LoadBalancer]
        """
            .formatted(ids.publicNetworkId(), ids.privateSubnetId(), edgeSubnet)
        + config.entrySet().stream().map(setting -> setting + "\n").collect(joining());
  }

  /** Creates a Neutron resource, as a user would. */
  JsonNode create(String kind, String fields) {
    return cloud
        .tenant()
        .post(NETWORK, kind + "s", "{\"%s\": {%s}}".formatted(kind, fields))
        .path(kind);
  }

  private void configure(RandomChoices choices) {
    choices.maybe(45, config, "subnet-id", ids.privateSubnetId());
    choices.maybe(20, config, "network-id", ids.privateNetworkId());
    choices.maybe(15, config, "member-subnet-id", ids.privateSubnetId());
    choices.maybe(50, config, "floating-network-id", ids.publicNetworkId());
    choices.maybe(15, config, "floating-subnet-id", edgeSubnet);
    choices.maybe(20, config, "floating-subnet", "edge-*", "!edge-a");
    choices.maybe(15, config, "floating-subnet-tags", "gold,silver");
    choices.maybe(10, config, "internal-lb", "true");
    choices.maybe(25, config, "lb-provider", "octavia", "amphora");
    choices.maybe(30, config, "lb-method", "LEAST_CONNECTIONS", "SOURCE_IP");
    choices.maybe(20, config, "node-selector", "pool=even", "pool");
    choices.maybe(60, config, "create-monitor", "true");
    choices.maybe(30, config, "monitor-delay", "1m30s", "7500ms");
    choices.maybe(30, config, "monitor-timeout", "2s");
    choices.maybe(30, config, "monitor-max-retries", "3");
    choices.maybe(30, config, "monitor-max-retries-down", "5");
    choices.maybe(60, config, "manage-security-groups", "true");
    choices.maybe(30, config, "cascade-delete", "false");
    choices.maybe(20, config, "flavor-id", flavor);
    if (config.containsKey("flavor-id")) {
      // Octavia refuses a flavor under any provider but its own, even an alias.
      config.replace("lb-provider", "amphora");
    }
    choices.maybe(20, config, "availability-zone", "east");
    choices.maybe(40, config, "enable-ingress-hostname", "true");
    choices.maybe(40, config, "ingress-hostname-suffix", "lb.example");
    choices.maybe(30, config, "max-shared-lb", "1", "3");
    choices.maybe(10, config, "default-tls-container-ref", certificate);
    choices.maybe(20, config, "container-store", "external");
    choices.maybe(20, config, "provider-requires-serial-api-calls", "true");
  }

  /**
   * Adds an initialised Node whose first address is IPv4. The last one is excluded from load
   * balancers.
   */
  private void addNode(int index) {
    var server =
        cloud.servers().add("worker-" + index, ids.privateNetworkId(), ids.storageNetworkId());
    var draft =
        aNode(server.name())
            .providerId(server.providerId())
            .labelled("pool", index % 2 == 0 ? "even" : "odd");
    if (index == 3) {
      draft.labelled("node.kubernetes.io/exclude-from-external-load-balancers", "");
    }
    var node = draft.build();
    node.getSpec().setTaints(List.of());
    node.getStatus()
        .setAddresses(
            server.addresses().stream()
                .limit(nodesShowStorage ? 3 : 2)
                .map(address -> new NodeAddress(address, "InternalIP"))
                .toList());
    nodes.add(node);
  }

  /** Only the path of a reference is read, so it need not name this cloud's own port. */
  private String certificate() {
    return cloud.certificates().container();
  }

  private String floatingSubnet(String name, String range, String tag) {
    var body =
        """
        {"subnet": {"name": "%s", "network_id": "%s", "cidr": "%s", "ip_version": 4}}"""
            .formatted(name, ids.publicNetworkId(), range);
    var id = cloud.admin().post(NETWORK, "subnets", body).path("subnet").path("id").asString();
    cloud.admin().put(NETWORK, "subnets/" + id + "/tags", "{\"tags\": [\"" + tag + "\"]}");
    return id;
  }
}
