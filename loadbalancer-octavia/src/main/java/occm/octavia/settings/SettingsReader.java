package occm.octavia.settings;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import occm.core.model.Service;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.safety.Mode;
import occm.octavia.settings.Effective.Source;
import occm.openstack.config.CloudConfig;

/** Reads a Service's settings, with upstream's precedence. */
public final class SettingsReader {
  private final Service service;
  private final Resolver resolver;
  private final boolean alwaysInternal;

  private SettingsReader(Service service, CloudConfig config) {
    this.service = service;
    this.resolver = new Resolver(service.annotations(), config);
    this.alwaysInternal = config.section(LoadBalancerKeys.SECTION).get(LoadBalancerKeys.INTERNAL);
  }

  public static ServiceSettings read(Service service, CloudConfig config) {
    return new SettingsReader(service, config).settings();
  }

  /** The annotations that say what to build: not the controller's own, nor the brake. */
  public static SortedMap<String, String> shapingAnnotations(Service service) {
    var shaping = new TreeMap<>(service.annotations());
    shaping.keySet().retainAll(Annotations.ALL.stream().map(Setting::annotation).toList());
    shaping.remove(Annotations.MODE.annotation());
    shaping.remove(Annotations.LOAD_BALANCER_ID.annotation());
    return shaping;
  }

  private ServiceSettings settings() {
    resolver.get(Annotations.CLASS);
    return new ServiceSettings(
        vip(),
        floating(),
        listeners(),
        pools(),
        probing(),
        control(),
        List.copyOf(resolver.errors),
        List.copyOf(resolver.warnings),
        List.copyOf(resolver.effective));
  }

  private ServiceSettings.Vip vip() {
    boolean internal =
        alwaysInternal
            ? resolver.chosen(Annotations.INTERNAL, true, Source.CONFIG)
            : resolver.get(Annotations.INTERNAL);
    var requested = service.spec().loadBalancerIp().strip();
    if (!requested.isEmpty() && Ip.parse(requested).isEmpty()) {
      resolver.reject("spec.loadBalancerIP", requested, "an IP address");
    }
    return new ServiceSettings.Vip(
        internal,
        internal && !alwaysInternal && resolver.isRespelt(Annotations.INTERNAL),
        resolver.get(Annotations.PORT_ID),
        resolver.get(Annotations.SUBNET_ID, !internal),
        resolver.get(Annotations.NETWORK_ID, !internal),
        Ip.parse(requested),
        resolver.get(Annotations.FLAVOR_ID),
        resolver.get(Annotations.ZONE),
        resolver.get(Annotations.HOSTNAME),
        resolver.get(Annotations.LOAD_BALANCER_TAGS));
  }

  private ServiceSettings.Floating floating() {
    var trio =
        List.of(
            Annotations.FLOATING_SUBNET_ID,
            Annotations.FLOATING_SUBNET,
            Annotations.FLOATING_SUBNET_TAGS);
    var supplier =
        Stream.of(Source.CLASS, Source.ANNOTATION, Source.CONFIG)
            .filter(
                source ->
                    trio.stream().anyMatch(setting -> resolver.in(source, setting).isPresent()))
            .limit(1)
            .toList();
    var subnetId = resolver.firstOf(Annotations.FLOATING_SUBNET_ID, supplier);
    var name = resolver.firstOf(Annotations.FLOATING_SUBNET, supplier);
    var tags = resolver.firstOf(Annotations.FLOATING_SUBNET_TAGS, supplier);
    Optional<SubnetPattern> pattern = Optional.empty();
    if (subnetId.isEmpty() && !(name + tags).isEmpty()) {
      pattern = SubnetPattern.parse(name, tags);
      if (pattern.isEmpty()) {
        resolver.reject(
            supplier.contains(Source.ANNOTATION)
                ? Annotations.FLOATING_SUBNET.annotation()
                : "floating-subnet in cloud.conf",
            name,
            SubnetPattern.ACCEPTS);
      }
    }
    return new ServiceSettings.Floating(
        resolver.get(Annotations.FLOATING_NETWORK_ID),
        subnetId,
        pattern,
        resolver.get(Annotations.KEEP_FLOATING_IP)
            || resolver.isMalformed(Annotations.KEEP_FLOATING_IP));
  }

  private ServiceSettings.Listeners listeners() {
    var handling =
        new ServiceSettings.Handling(
            resolver.get(Annotations.TLS_REF),
            resolver.get(Annotations.FORWARDED_FOR),
            resolver.get(Annotations.PROXY_PROTOCOL));
    if (handling.forwardedFor() && handling.proxy() != Proxy.OFF) {
      resolver.reject(
          Annotations.FORWARDED_FOR.annotation(),
          "true",
          "false while " + Annotations.PROXY_PROTOCOL.annotation() + " is on");
    }
    var upstream =
        new ServiceSettings.Handling(
            handling.tlsRef(),
            handling.forwardedFor() && !resolver.isRespelt(Annotations.FORWARDED_FOR),
            resolver.isRespelt(Annotations.PROXY_PROTOCOL) ? Proxy.OFF : handling.proxy());
    var timeouts =
        new ServiceSettings.Timeouts(
            resolver.get(Annotations.CLIENT_DATA),
            resolver.get(Annotations.MEMBER_DATA),
            resolver.get(Annotations.MEMBER_CONNECT),
            resolver.get(Annotations.TCP_INSPECT));
    return new ServiceSettings.Listeners(
        handling,
        upstream,
        resolver.get(Annotations.CONNECTION_LIMIT),
        timeouts,
        sourceRanges(),
        resolver.get(Annotations.LISTENER_TAGS));
  }

  private List<Cidr> sourceRanges() {
    var inSpec = service.spec().sourceRanges();
    if (inSpec.isEmpty()) {
      return resolver.get(Annotations.SOURCE_RANGES);
    }
    var ranges = AnnotationTypes.ranges(inSpec).filter(found -> !found.isEmpty());
    if (ranges.isEmpty()) {
      resolver.reject(
          "spec.loadBalancerSourceRanges",
          String.join(",", inSpec),
          "a list of CIDRs such as 10.0.0.0/8");
    }
    return resolver.chosen(Annotations.SOURCE_RANGES, ranges.orElse(List.of()), Source.SPEC);
  }

  private ServiceSettings.Pools pools() {
    // Here cloud.conf's subnet comes first: a Service that moves its VIP has not moved the Nodes.
    var memberSubnet =
        Optional.of(resolver.get(Annotations.MEMBER_SUBNET_ID))
            .filter(id -> !id.isEmpty())
            .or(
                () ->
                    Stream.of(Source.CONFIG, Source.ANNOTATION, Source.CLASS)
                        .flatMap(source -> resolver.in(source, Annotations.SUBNET_ID).stream())
                        .findFirst());
    return new ServiceSettings.Pools(
        resolver.get(Annotations.METHOD),
        memberSubnet.orElse(""),
        NodeSelector.parse(resolver.get(Annotations.NODE_SELECTOR)),
        resolver.get(Annotations.POOL_TAGS));
  }

  private Optional<ServiceSettings.Probing> probing() {
    return resolver.get(Annotations.MONITOR)
        ? Optional.of(
            new ServiceSettings.Probing(
                resolver.get(Annotations.MONITOR_DELAY),
                resolver.get(Annotations.MONITOR_TIMEOUT),
                resolver.get(Annotations.MONITOR_RETRIES),
                resolver.get(Annotations.MONITOR_RETRIES_DOWN)))
        : Optional.empty();
  }

  private ServiceSettings.Control control() {
    var mode = resolver.get(Annotations.MODE);
    return new ServiceSettings.Control(
        resolver.get(Annotations.LOAD_BALANCER_ID),
        resolver.get(Annotations.ADOPT),
        resolver.get(Annotations.RECREATE).strip(),
        resolver.isMalformed(Annotations.MODE) ? Mode.PAUSED : mode);
  }
}
