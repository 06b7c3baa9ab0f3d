package occm.octavia.service;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import occm.core.model.Service;
import occm.core.model.ServicePort;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.LoadBalancerSpec;
import occm.octavia.model.spec.MonitorSpec;
import occm.octavia.model.spec.PoolSpec;
import occm.octavia.model.spec.Vip;
import occm.octavia.model.stored.Names;
import occm.octavia.settings.NamedPort;
import occm.octavia.settings.PortSettings;
import occm.octavia.settings.ServiceSettings;
import occm.octavia.settings.SettingsReader;
import occm.octavia.settings.value.NodeSelector;
import occm.openstack.config.CloudConfig;

/** Turns a Service and its settings into a {@link LoadBalancerSpec}. */
public record ServiceSpecs(
    Service service,
    ServiceSettings settings,
    Names names,
    NodeEndpoints nodes,
    PodEndpoints pods,
    boolean drain) {
  public static ServiceSettings settingsOf(Service service, CloudConfig config) {
    var spec = service.spec();
    var keys = spec.ports().stream().map(ServiceSpecs::keyOf).collect(toSet());
    var ports = new ArrayList<NamedPort>();
    for (var port : spec.ports()) {
      var tcp = new ListenerKey(ListenerKey.IpProtocol.TCP, port.port());
      ports.add(
          new NamedPort(port.name(), keyOf(port), !tcp.equals(keyOf(port)) && keys.contains(tcp)));
    }
    var fields =
        new SettingsReader.SpecFields(
            service.name().namespace(),
            spec.families(),
            ports,
            spec.loadBalancerIp(),
            spec.sourceRanges(),
            spec.localTraffic(),
            spec.prefersDualStack());
    return SettingsReader.read(service.annotations(), fields, config);
  }

  /** For a check that needs no cluster, and so no true names. */
  public static List<ListenerSpec> listenersOf(Service service, ServiceSettings settings) {
    var none = NodeEndpoints.NONE;
    var names = new Names("", "", ServiceRequests.ownerOf(service));
    var pods = new PodEndpoints(List.of(), List.of(), none);
    return new ServiceSpecs(service, settings, names, none, pods, false).listeners();
  }

  /** One for each distinct {@code node-selector} of the ports. */
  private List<NodeSelector> selectors() {
    return settings.ports().stream().map(PortSettings::selector).distinct().toList();
  }

  NodeSelection candidates() {
    return hasPods() ? nodes.at(pods.hosts(selectors())) : nodes.candidates(selectors(), drain);
  }

  LoadBalancerSpec spec(NodeSelection candidates) {
    var spec = service.spec();
    var members =
        new LoadBalancerSpec.Members(
            settings.members(),
            candidates.endpoints(),
            drain && !hasPods() ? candidates.unfit(spec.localTraffic()) : Map.of(),
            pods.gatedUids(),
            settings.vips().stream().map(Vip::family).toList(),
            settings.memberSubnetId(),
            selectors().stream().map(NodeSelector::toString).collect(joining("\" or \"")),
            Optional.of(spec.healthCheckNodePort()).filter(_ -> spec.localTraffic() && !hasPods()),
            hasPods() ? Optional.empty() : nodes.noneEligible());
    return new LoadBalancerSpec(
        names, settings.offer(), settings.vips(), listeners(), members, settings.options());
  }

  private List<ListenerSpec> listeners() {
    var selectors = selectors();
    var nodesBySelector = new HashMap<NodeSelector, Set<String>>();
    for (var one : selectors.size() > 1 ? selectors : List.<NodeSelector>of()) {
      nodesBySelector.put(one, nodes.candidates(List.of(one), drain).names());
    }
    var probed =
        settings.ports().stream().flatMap(port -> port.probedPort().stream()).collect(toSet());
    return IntStream.range(0, service.spec().ports().size())
        .filter(index -> !probed.contains(index) || probed.size() == settings.ports().size())
        .mapToObj(index -> listener(index, nodesBySelector))
        .toList();
  }

  private ListenerSpec listener(int index, Map<NodeSelector, Set<String>> nodesBySelector) {
    var spec = service.spec();
    var port = spec.ports().get(index);
    var own = settings.ports().get(index);
    int healthCheckPort =
        spec.localTraffic() && !hasPods() && own.probe().isEmpty() ? spec.healthCheckNodePort() : 0;
    var protocol = keyOf(port).protocol();
    var label = name("monitor", index);
    var probe = own.probe().map(one -> one.on(own.probedPort().map(this::memberPortOf).orElse(0)));
    var monitor =
        own.monitor()
            .map(
                one ->
                    new MonitorSpec(
                        label, protocol, healthCheckPort, one, probe, own.monitorOrigin()));
    var selected =
        hasPods()
            ? Optional.of(pods.of(port, own.selector()))
            : Optional.<List<PoolSpec.Pod>>empty();
    boolean maybeEmpty =
        hasPods()
            ? selected.orElseThrow().isEmpty()
            : port.nodePort() == 0
                || nodes.candidates(List.of(own.selector()), drain).endpoints().isEmpty();
    var pool =
        new PoolSpec(
            name("pool", index),
            own.algorithm(),
            spec.clientIpAffinity(),
            port.nodePort(),
            Optional.ofNullable(nodesBySelector.get(own.selector())),
            selected,
            maybeEmpty
                    || (spec.localTraffic()
                        && (monitor.isEmpty() || protocol != ListenerKey.IpProtocol.TCP))
                ? pods.of(port, NodeSelector.ANY)
                : List.of(),
            own.poolTags(),
            monitor);
    var name = name("listener", index);
    return new ListenerSpec(
        index, name, port.port(), own.handling(), own.tuning(), pool, own.upstreamHandling());
  }

  /** The node port, or the port that the pods have for it. */
  private int memberPortOf(int index) {
    var port = service.spec().ports().get(index);
    return hasPods() ? pods.targetPortOf(port) : port.nodePort();
  }

  private boolean hasPods() {
    return settings.members() == LoadBalancerSpec.Members.Source.PODS;
  }

  private static ListenerKey keyOf(ServicePort port) {
    return ListenerKey.of(port.protocol().name(), port.port());
  }

  private String name(String kind, int index) {
    return Names.child(kind, index, names.loadBalancer());
  }
}
