package occm.octavia.service;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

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
    var ports =
        spec.ports().stream()
            .map(
                port ->
                    new NamedPort(
                        port.name(),
                        keyOf(port),
                        port.protocol() != ServicePort.Protocol.TCP
                            && keys.contains(
                                new ListenerKey(ListenerKey.IpProtocol.TCP, port.port()))));
    var fields =
        new SettingsReader.SpecFields(
            service.name().namespace(),
            spec.families(),
            ports.toList(),
            spec.loadBalancerIp(),
            spec.sourceRanges(),
            spec.localTraffic(),
            spec.prefersDualStack());
    return SettingsReader.read(service.annotations(), fields, config);
  }

  /** For a check that needs no cluster, and so no true names. */
  public static List<ListenerSpec> listenersOf(Service service, ServiceSettings settings) {
    var none = NodeEndpoints.of(List.of(), "");
    return new ServiceSpecs(
            service,
            settings,
            new Names("", "", ServiceRequests.ownerOf(service)),
            none,
            new PodEndpoints(List.of(), none),
            false)
        .listeners();
  }

  /** One for each distinct {@code node-selector} of the ports. */
  private List<NodeSelector> selectors() {
    return settings.ports().stream().map(PortSettings::selector).distinct().toList();
  }

  /** The indexes of the Nodes that are members, or that run the pods which are. */
  int[] candidates() {
    return hasPods() ? pods.hosts(selectors()) : nodes.candidates(selectors(), drain);
  }

  LoadBalancerSpec spec(int[] candidates) {
    var spec = service.spec();
    return new LoadBalancerSpec(
        names,
        settings.target(),
        settings.provider(),
        settings.flavorId(),
        settings.zone(),
        settings.hostname(),
        settings.vips(),
        listeners(),
        new LoadBalancerSpec.Members(
            settings.members(),
            IntStream.of(candidates).mapToObj(nodes.all()::get).toList(),
            drain && !hasPods() ? nodes.draining(candidates, spec.localTraffic()) : Set.of(),
            settings.vips().stream().map(Vip::family).toList(),
            settings.memberSubnetId(),
            selectors().stream().map(NodeSelector::toString).collect(joining("\" or \"")),
            spec.localTraffic() && !hasPods(),
            hasPods() ? 0 : spec.healthCheckNodePort(),
            hasPods() ? Optional.empty() : nodes.noneEligible()),
        settings.tags(),
        settings.options());
  }

  private List<ListenerSpec> listeners() {
    var selectors = selectors();
    var nodesBySelector = new HashMap<NodeSelector, Set<String>>();
    if (selectors.size() > 1) {
      selectors.forEach(
          selector ->
              nodesBySelector.put(
                  selector, nodes.namesOf(nodes.candidates(List.of(selector), drain))));
    }
    return IntStream.range(0, service.spec().ports().size())
        .mapToObj(index -> listener(index, nodesBySelector))
        .toList();
  }

  private ListenerSpec listener(int index, Map<NodeSelector, Set<String>> nodesBySelector) {
    var spec = service.spec();
    var port = spec.ports().get(index);
    var own = settings.ports().get(index);
    int healthCheckPort =
        spec.localTraffic() && !hasPods() && own.probe().isEmpty() ? spec.healthCheckNodePort() : 0;
    var monitor =
        own.monitor()
            .map(
                timing ->
                    new MonitorSpec(
                        name("monitor", index),
                        keyOf(port).protocol(),
                        healthCheckPort,
                        timing,
                        own.probe()));
    var selected =
        hasPods()
            ? Optional.of(pods.of(port, own.selector()))
            : Optional.<List<PoolSpec.Pod>>empty();
    boolean maybeEmpty =
        selected
            .map(List::isEmpty)
            .orElseGet(
                () ->
                    port.nodePort() == 0
                        || nodes.candidates(List.of(own.selector()), drain).length == 0);
    var pool =
        new PoolSpec(
            name("pool", index),
            own.algorithm(),
            spec.clientIpAffinity(),
            port.nodePort(),
            Optional.ofNullable(nodesBySelector.get(own.selector())),
            selected,
            maybeEmpty ? pods.of(port, NodeSelector.ANY) : List.of(),
            own.poolTags(),
            monitor);
    return new ListenerSpec(
        index,
        name("listener", index),
        port.port(),
        own.handling(),
        own.connectionLimit(),
        own.timeouts(),
        own.sourceRanges(),
        own.listenerTags(),
        pool,
        own.upstreamHandling());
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
