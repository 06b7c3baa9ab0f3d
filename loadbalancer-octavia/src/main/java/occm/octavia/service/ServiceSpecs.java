package occm.octavia.service;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occm.core.model.Service;
import occm.core.model.ServicePort;
import occm.core.problem.Problem;
import occm.octavia.model.Endpoint;
import occm.octavia.model.ListenerKey;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.LoadBalancerSpec;
import occm.octavia.model.MonitorSpec;
import occm.octavia.model.Names;
import occm.octavia.model.PoolSpec;
import occm.octavia.settings.ServiceSettings;
import occm.octavia.settings.ServiceSettings.Handling;
import occm.octavia.settings.SettingsReader;
import occm.openstack.config.CloudConfig;

/** Turns a Service and its settings into a {@link LoadBalancerSpec}. */
public record ServiceSpecs(Service service, ServiceSettings settings, Names names) {
  public static ServiceSettings settingsOf(Service service, CloudConfig config) {
    var spec = service.spec();
    var fields =
        new SettingsReader.SpecFields(spec.family(), spec.loadBalancerIp(), spec.sourceRanges());
    return SettingsReader.read(service.annotations(), fields, config);
  }

  /** For a check that needs no cluster, and so no true names. */
  public static List<ListenerSpec> listenersOf(Service service, ServiceSettings settings) {
    return new ServiceSpecs(service, settings, new Names("", "", ServiceRequests.ownerOf(service)))
        .listeners();
  }

  LoadBalancerSpec spec(String provider, List<Endpoint> endpoints, Optional<Problem> noneEligible) {
    var spec = service.spec();
    var pools = settings.pools();

    return new LoadBalancerSpec(
        names,
        settings.target(),
        LoadBalancerSpec.GLOBAL_REGION,
        provider,
        settings.flavorId(),
        settings.zone(),
        settings.hostname(),
        List.of(settings.vip()),
        settings.listeners().sourceRanges(),
        listeners(),
        new LoadBalancerSpec.Members(
            endpoints,
            spec.family(),
            pools.memberSubnetId(),
            pools.selector().toString(),
            spec.localTraffic(),
            spec.healthCheckNodePort(),
            noneEligible),
        settings.tags());
  }

  private List<ListenerSpec> listeners() {
    return IntStream.range(0, service.spec().ports().size()).mapToObj(this::listener).toList();
  }

  /**
   * TLS, X-Forwarded-For and PROXY apply to TCP ports only, though upstream applies them to all.
   */
  private ListenerSpec listener(int index) {
    boolean tcp = service.spec().ports().get(index).protocol() == ServicePort.Protocol.TCP;
    var ours = tcp ? settings.listeners().handling() : Handling.PLAIN;
    var upstreams =
        Optional.of(settings.listeners().upstreamHandling()).filter(other -> !other.equals(ours));
    return listener(index, ours, upstreams.map(other -> listener(index, other, Optional.empty())));
  }

  private ListenerSpec listener(int index, Handling handling, Optional<ListenerSpec> upstream) {
    var port = service.spec().ports().get(index);
    var listeners = settings.listeners();
    boolean tls = !handling.tlsRef().isEmpty();
    var protocol = tls || handling.forwardedFor() ? "HTTP" : port.protocol().name();
    var poolProtocol =
        switch (handling.proxy()) {
          case V1 -> "PROXY";
          case V2 -> "PROXYV2";
          case OFF -> protocol;
        };
    return new ListenerSpec(
        index,
        name("listener", index),
        tls ? "TERMINATED_HTTPS" : protocol,
        port.port(),
        handling.tlsRef(),
        handling.forwardedFor(),
        listeners.connectionLimit(),
        listeners.timeouts(),
        pool(index, poolProtocol),
        upstream);
  }

  private PoolSpec pool(int index, String protocol) {
    var spec = service.spec();
    var port = spec.ports().get(index);
    var probed = ListenerKey.IpProtocol.valueOf(port.protocol().name());
    int healthCheckPort = spec.localTraffic() ? spec.healthCheckNodePort() : 0;
    var monitor =
        settings
            .monitor()
            .map(
                timing -> new MonitorSpec(name("monitor", index), probed, healthCheckPort, timing));
    return new PoolSpec(
        name("pool", index),
        protocol,
        settings.pools().algorithm(),
        spec.clientIpAffinity(),
        port.nodePort(),
        monitor);
  }

  private String name(String kind, int index) {
    return Names.child(kind, index, names.loadBalancer());
  }
}
