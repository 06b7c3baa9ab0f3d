package occm.octavia.settings;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.octavia.model.spec.ListenerKey.IpProtocol;
import occm.octavia.model.spec.MonitorSpec;

/**
 * Reads one port's health monitor.
 *
 * @param applied collects the settings that took effect on this port
 */
record MonitorReader(Resolver resolver, NamedPort port, Set<Setting<?>> applied) {
  static final List<Setting<?>> HTTP_SETTINGS =
      List.of(Annotations.MONITOR_PATH, Annotations.MONITOR_CODES);

  /**
   * The index of the other port that this one's monitor probes. A default passes over a Service
   * that lacks its port.
   */
  Optional<Integer> probedPort(List<NamedPort> ports) {
    var named = resolver.get(Annotations.MONITOR_PORT);
    var found =
        ports.stream()
            .filter(one -> !named.isEmpty() && one.isTcp() && one.isNamedBy(named))
            .findFirst();
    if (found.isEmpty() && !named.isEmpty() && resolver.isAnnotated(Annotations.MONITOR_PORT)) {
      resolver.findings.conflict(
          "%s is %s, but the Service has no such TCP port."
              .formatted(resolver.nameOf(Annotations.MONITOR_PORT), named),
          "Add it to spec.ports. It gets no listener.");
    }
    return found.filter(one -> !one.equals(port)).map(ports::indexOf);
  }

  /** Empty unless annotations choose how this port is probed. */
  Optional<MonitorSpec.Probe> probe(boolean onOtherPort) {
    var named = resolver.get(Annotations.MONITOR_TYPE);
    var path = resolver.get(Annotations.MONITOR_PATH);
    var codes = resolver.get(Annotations.MONITOR_CODES);
    var http = HTTP_SETTINGS.stream().filter(resolver::isSet).toList();
    boolean suffixed = resolver.isSuffixed(Annotations.MONITOR_TYPE);
    // An empty type for one port gives it the usual probe.
    var type = !named.isEmpty() || suffixed || http.isEmpty() ? named : "HTTP";
    if (onOtherPort) {
      type =
          !type.isEmpty() && protocolOf(type) == IpProtocol.TCP && isAllowed(type) ? type : "TCP";
    } else if (!type.isEmpty()
        && !(suffixed ? isAllowed(type) : protocolOf(type) == port.key().protocol())) {
      if (suffixed && !port.sharesNumberWithTcp()) {
        resolver.findings.conflict(
            "%s is %s, which cannot probe the port %s."
                .formatted(resolver.nameOf(Annotations.MONITOR_TYPE), type, port),
            "Choose another type, or remove the annotation.");
      }
      type = "";
    }
    var probe =
        Optional.of(new MonitorSpec.Probe(type, path, codes, 0))
            .filter(found -> !found.type().isEmpty());
    probe.ifPresent(_ -> applied.add(Annotations.MONITOR_TYPE));
    for (var setting : http) {
      if (probe.filter(MonitorSpec.Probe::isHttp).isPresent()) {
        applied.add(setting);
      } else if (resolver.isSuffixed(setting) && !port.sharesNumberWithTcp()) {
        resolver.findings.conflict(
            "%s is set, but the port %s has no HTTP or HTTPS monitor."
                .formatted(resolver.nameOf(setting), port),
            "Remove it, or set health-monitor-type.%d to HTTP.".formatted(port.key().port()));
      }
    }
    return probe;
  }

  /** Empty if the port has no monitor. {@code enable-health-monitor} overrides all else. */
  Optional<MonitorSpec.Origin> origin(boolean hasProbe, boolean localTraffic) {
    if (resolver.isAnnotated(Annotations.MONITOR)) {
      return Optional.of(MonitorSpec.Origin.ANNOTATION)
          .filter(_ -> resolver.get(Annotations.MONITOR));
    }
    if (hasProbe) {
      resolver.chosen(Annotations.MONITOR, true, Effective.Source.ANNOTATION);
      return Optional.of(MonitorSpec.Origin.ANNOTATION);
    }
    if (localTraffic
        && !resolver
            .in(Effective.Source.CLASS, Annotations.MONITOR)
            .orElseGet(() -> resolver.get(LoadBalancerKeys.CREATE_MONITOR))
        && resolver.get(LoadBalancerKeys.MONITOR_FOR_LOCAL)) {
      resolver.chosen(Annotations.MONITOR, true, Effective.Source.SPEC);
      return Optional.of(MonitorSpec.Origin.LOCAL);
    }
    return Optional.of(MonitorSpec.Origin.CONFIG).filter(_ -> resolver.get(Annotations.MONITOR));
  }

  MonitorSpec.Timing timing() {
    return new MonitorSpec.Timing(
        resolver.get(Annotations.MONITOR_DELAY),
        resolver.get(Annotations.MONITOR_TIMEOUT),
        resolver.get(Annotations.MONITOR_RETRIES),
        resolver.get(Annotations.MONITOR_RETRIES_DOWN));
  }

  /** As Octavia has it. On a UDP pool, TCP and HTTP probe the TCP node port of the same number. */
  private boolean isAllowed(String type) {
    return port.isTcp() == (protocolOf(type) == IpProtocol.TCP)
        || (!port.isTcp() && Set.of("TCP", "HTTP").contains(type));
  }

  private static IpProtocol protocolOf(String type) {
    return switch (type) {
      case "UDP-CONNECT" -> IpProtocol.UDP;
      case "SCTP" -> IpProtocol.SCTP;
      default -> IpProtocol.TCP;
    };
  }
}
