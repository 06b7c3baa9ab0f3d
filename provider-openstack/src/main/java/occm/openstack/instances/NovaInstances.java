package occm.openstack.instances;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.node.Instance;
import occm.core.node.Instances;
import occm.core.node.Lookup;
import occm.core.node.Power;
import occm.core.time.Timekeeper;
import occm.openstack.api.OpenStack;
import occm.openstack.compute.Flavors;
import occm.openstack.compute.Server;
import occm.openstack.compute.Servers;
import occm.openstack.network.Networks;
import occm.openstack.network.Ports;

/** Answers for Nodes from Nova's servers and Neutron's ports. */
public final class NovaInstances implements Instances {
  /**
   * How servers are described.
   *
   * @param regionalIds whether new provider IDs carry the region
   * @param severalRegions whether Nodes get {@link #FOUND_IN_LABEL}
   */
  public record Settings(AddressRules addressRules, boolean regionalIds, boolean severalRegions) {
    /** For a lone region. */
    public Settings(AddressRules addressRules, boolean regionalIds) {
      this(addressRules, regionalIds, false);
    }
  }

  /** The region in which the Node's server was found. Only written where there are several. */
  public static final String FOUND_IN_LABEL = "topology.openstack.org/region";

  private static final String HOST_ID_LABEL = "topology.openstack.org/host-id";

  private final Settings settings;
  private final String region;
  private final ServerFinder finder;
  private final Flavors flavors;
  private final Ports ports;
  private final Networks networks;
  private volatile boolean foundServer;

  public NovaInstances(
      Settings settings, OpenStack cloud, Networks networks, LocalServer local, Timekeeper time) {
    this.settings = settings;
    this.region = cloud.region();
    this.finder = new ServerFinder(new Servers(cloud), region, local);
    this.flavors = new Flavors(cloud, time);
    this.ports = new Ports(cloud);
    this.networks = networks;
  }

  @Override
  public boolean manages(Node node) {
    return !(ProviderId.parse(node.providerId()) instanceof ProviderId.Foreign);
  }

  @Override
  public Map<Node, Lookup<Instance>> describe(List<Node> nodes) {
    var servers = finder.findUsable(nodes);
    var batch = portsOf(servers);
    var types = new HashMap<Optional<Server.Flavor>, LazyRead<String>>();
    return each(
        servers,
        (node, server) ->
            new Instance(
                new ProviderId.OfServer(settings.regionalIds() ? region : "", server.id())
                    .toString(),
                types
                    .computeIfAbsent(server.flavor(), _ -> new LazyRead<>(() -> typeOf(server)))
                    .get(),
                LabelValues.sanitise(server.zone()),
                LabelValues.sanitise(region),
                labelsOf(server),
                batch.of(server).forNode(settings.addressRules(), node.addresses())));
  }

  @Override
  public Map<Node, Lookup<List<NodeAddress>>> addresses(List<Node> nodes) {
    var servers = finder.findUsable(nodes);
    var batch = portsOf(servers);
    return each(
        servers,
        (node, server) -> batch.of(server).forNode(settings.addressRules(), node.addresses()));
  }

  @Override
  public Map<Node, Lookup<Power>> power(List<Node> nodes) {
    return each(finder.find(nodes), (_, server) -> powerOf(server));
  }

  /** For Nodes that may be in another region. */
  public Map<Node, Lookup<String>> serverIds(List<Node> nodes) {
    var ids = new LinkedHashMap<Node, Lookup<String>>();
    finder.find(nodes).forEach((node, lookup) -> ids.put(node, lookup.map(Server::id)));
    return ids;
  }

  /** Whether the server of any of this region's Nodes has ever been found. */
  public boolean hasFoundServer() {
    return foundServer;
  }

  static Power powerOf(Server server) {
    if (server.confirmedOff()) {
      return Power.OFF;
    }
    return server.shutOff() ? Power.OFF_UNCONFIRMED : Power.ON;
  }

  private Map<String, String> labelsOf(Server server) {
    var host = LabelValues.sanitise(server.hostId());
    return settings.severalRegions()
        ? Map.of(HOST_ID_LABEL, host, FOUND_IN_LABEL, LabelValues.sanitise(region))
        : Map.of(HOST_ID_LABEL, host);
  }

  private String typeOf(Server server) {
    var name = flavors.nameOf(server);
    return name.filter(LabelValues::isValid)
        .or(() -> server.flavor().map(Server.Flavor::id).filter(id -> !id.isEmpty()))
        .or(() -> name)
        .map(LabelValues::sanitise)
        .orElse("");
  }

  private PortBatch portsOf(Map<Node, Lookup<Server>> servers) {
    var ids = new ArrayList<String>();
    for (var lookup : servers.values()) {
      if (lookup instanceof Lookup.Found<Server>(var server)) {
        ids.add(server.id());
      }
    }
    return new PortBatch(ports, networks, ids);
  }

  private <T> Map<Node, Lookup<T>> each(
      Map<Node, Lookup<Server>> servers, BiFunction<Node, Server, T> fact) {
    if (servers.values().stream().anyMatch(Lookup.Found.class::isInstance)) {
      foundServer = true;
    }
    var facts = new LinkedHashMap<Node, Lookup<T>>();
    servers.forEach(
        (node, lookup) -> facts.put(node, lookup.map(server -> fact.apply(node, server))));
    return facts;
  }
}
