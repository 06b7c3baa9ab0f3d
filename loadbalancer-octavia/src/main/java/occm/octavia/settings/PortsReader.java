package occm.octavia.settings;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import occm.core.net.Cidr;
import occm.octavia.model.Phrases;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.MonitorSpec;
import occm.octavia.model.spec.PoolSpec;
import occm.octavia.model.spec.SourceRanges;
import occm.octavia.model.tls.SecretUse;
import occm.octavia.settings.value.AnnotationTypes;
import occm.octavia.settings.value.NodeSelector;

/** Reads the settings of each port, and finds annotations that reach none. */
record PortsReader(
    Resolver plain,
    SettingsReader.SpecFields spec,
    boolean local,
    boolean checksCertificates,
    List<SuffixedAnnotation> suffixed) {
  private static final int PORTS_SHOWN = 10;
  private static final List<Setting<Integer>> TIMEOUTS =
      List.of(
          Annotations.CLIENT_DATA,
          Annotations.MEMBER_DATA,
          Annotations.MEMBER_CONNECT,
          Annotations.TCP_INSPECT);

  List<PortSettings> read() {
    var applied = new HashSet<Setting<?>>();
    var ports =
        spec.ports().stream()
            .map(port -> read(port, plain.forPort(port, suffixed), applied))
            .toList();
    for (var one : suffixed) {
      if (spec.ports().stream().noneMatch(port -> port.isNamedBy(one.suffix()))) {
        plain.findings.conflict(
            "%s is for the port \"%s\", which the Service does not have."
                .formatted(one.name(), one.suffix()),
            "Remove it, or use the number or name of one of these: %s."
                .formatted(
                    Phrases.atMost(
                        PORTS_SHOWN, spec.ports().stream().map(NamedPort::toString).toList())));
      }
    }
    requireAPort(
        HandlingReader.NEED_TLS,
        applied,
        "terminates TLS",
        "set tls-secrets or default-tls-container-ref");
    requireAPort(
        List.of(Annotations.BACKEND_CA, Annotations.BACKEND_CA_SECRET),
        applied,
        "has backend-tls",
        "set that");
    requireAPort(
        List.of(Annotations.FORWARDED_PORT, Annotations.FORWARDED_PROTO, Annotations.TLS_SECRETS),
        applied,
        "takes HTTP",
        "add a TCP port");
    requireAPort(
        List.of(Annotations.MONITOR_TYPE),
        applied,
        "has the protocol of that type",
        "add the port as a suffix");
    requireAPort(
        MonitorReader.HTTP_SETTINGS,
        applied,
        "has an HTTP or HTTPS monitor",
        "set health-monitor-type to one of those");
    if (ports.stream()
            .flatMap(port -> port.handling().references())
            .anyMatch(one -> SecretUse.of(one).isPresent())
        && !(plain.get(LoadBalancerKeys.TLS_SECRETS) && checksCertificates)) {
      plain.findings.conflict(
          "The Service asks for a certificate from a Secret, which this cluster does not allow.",
          "Set tls-secrets = true in cloud.conf, with container-store = barbican. Or use references to Barbican.");
    }
    if (ports.stream().flatMap(port -> port.probedPort().stream()).distinct().count()
        == Math.max(1, ports.size())) {
      plain.findings.conflict(
          "health-monitor-port leaves no port that serves.",
          "Name one port, which the others' monitors probe.");
    }
    return ports;
  }

  private PortSettings read(NamedPort port, Resolver resolver, Set<Setting<?>> applied) {
    var appliedHere = new HashSet<Setting<?>>();
    var handlings = new HandlingReader(resolver, port, appliedHere);
    var monitors = new MonitorReader(resolver, port, appliedHere);
    var handling = handlings.read();
    var times = TIMEOUTS.stream().map(resolver::get).toList();
    boolean timed = TIMEOUTS.stream().anyMatch(resolver::isAnnotated);
    var timeouts =
        new ListenerSpec.Timeouts(times.get(0), times.get(1), times.get(2), times.get(3), timed);
    var probed = monitors.probedPort(spec.ports());
    var probe =
        monitors
            .probe(probed.isPresent())
            .map(one -> handling.backendCa().isEmpty() ? one : one.thatVerifies());
    var chosen = resolver.get(Annotations.NODE_SELECTOR);
    var selector = resolver.isMalformed(Annotations.NODE_SELECTOR) ? NodeSelector.NONE : chosen;
    applied.addAll(appliedHere);
    var origin = monitors.origin(probe.isPresent(), local);
    return new PortSettings(
        handling,
        handlings.readAsUpstream(handling),
        new ListenerSpec.Tuning(
            resolver.get(Annotations.CONNECTION_LIMIT),
            timeouts,
            new SourceRanges(sourceRanges(resolver)),
            resolver.get(Annotations.LISTENER_TAGS)),
        new PoolSpec.Algorithm(
            resolver.get(Annotations.METHOD), resolver.isAnnotated(Annotations.METHOD)),
        selector,
        resolver.get(Annotations.POOL_TAGS),
        origin.map(_ -> monitors.timing()),
        probe,
        probed.filter(_ -> origin.isPresent()),
        origin.orElse(MonitorSpec.Origin.CONFIG));
  }

  private List<Cidr> sourceRanges(Resolver resolver) {
    var inSpec = spec.sourceRanges();
    // An empty list would open the port to everyone.
    boolean forThisPort =
        resolver.isSuffixed(Annotations.SOURCE_RANGES)
            && !resolver.get(Annotations.SOURCE_RANGES).isEmpty();
    if (forThisPort) {
      return resolver.get(Annotations.SOURCE_RANGES);
    }
    if (inSpec.isEmpty()) {
      return plain.get(Annotations.SOURCE_RANGES);
    }
    var ranges = AnnotationTypes.ranges(inSpec).filter(found -> !found.isEmpty());
    if (ranges.isEmpty()) {
      plain.findings.reject(
          "spec.loadBalancerSourceRanges",
          String.join(",", inSpec),
          "a list of CIDRs such as 10.0.0.0/8");
    }
    return plain.chosen(Annotations.SOURCE_RANGES, ranges.orElse(List.of()), Effective.Source.SPEC);
  }

  private void requireAPort(
      List<Setting<?>> settings, Set<Setting<?>> applied, String lack, String fix) {
    for (var setting : settings) {
      if (!applied.contains(setting)
          && plain
              .in(Effective.Source.ANNOTATION, setting)
              .filter(value -> !value.equals(setting.fallback))
              .isPresent()) {
        plain.findings.conflict(
            "%s is set, but no port %s.".formatted(setting.annotation, lack),
            "Remove it, or " + fix + ".");
      }
    }
  }
}
