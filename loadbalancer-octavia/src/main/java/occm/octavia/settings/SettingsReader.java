package occm.octavia.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.net.IpFamily;
import occm.core.safety.Mode;
import occm.octavia.model.ClusterSettings;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.LoadBalancerSpec;
import occm.octavia.model.LoadBalancerSpec.UserTags;
import occm.octavia.model.MonitorSpec;
import occm.octavia.model.SourceRanges;
import occm.octavia.model.SubnetPattern;
import occm.octavia.model.Vip;
import occm.octavia.settings.Effective.Source;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigKey;

/** Reads a Service's settings, with upstream's precedence. */
public final class SettingsReader {
  /** The fields of a Service's spec that are read together with its annotations. */
  public record SpecFields(IpFamily family, String loadBalancerIp, List<String> sourceRanges) {}

  private final SpecFields spec;
  private final Resolver resolver;
  private final Misspellings misspellings;
  private final boolean alwaysInternal;

  private SettingsReader(Map<String, String> annotations, SpecFields spec, CloudConfig config) {
    this.spec = spec;
    this.misspellings = new Misspellings(annotations);
    this.resolver = new Resolver(annotations, config);
    this.alwaysInternal = config.section(LoadBalancerKeys.SECTION).get(LoadBalancerKeys.INTERNAL);
  }

  public static ServiceSettings read(
      Map<String, String> annotations, SpecFields spec, CloudConfig config) {
    return new SettingsReader(annotations, spec, config).settings();
  }

  public static ClusterSettings ofCluster(CloudConfig config) {
    var section = config.section(LoadBalancerKeys.SECTION);
    Function<ConfigKey<String>, String> blankable =
        key -> section.isWrittenEmpty(key) ? "" : section.get(key);
    return new ClusterSettings(
        blankable.apply(LoadBalancerKeys.PROVIDER),
        section.get(LoadBalancerKeys.MANAGE_GROUPS),
        section.get(LoadBalancerKeys.CASCADE),
        section.get(LoadBalancerKeys.SERIAL),
        section.get(LoadBalancerKeys.MAX_SHARED),
        blankable.apply(LoadBalancerKeys.CONTAINER_STORE).equals("barbican"),
        Optional.of(section.get(LoadBalancerKeys.INGRESS_SUFFIX))
            .filter(_ -> section.get(LoadBalancerKeys.INGRESS_HOSTNAME)),
        section.get(LoadBalancerKeys.DRIFT_CHECK),
        section.get(LoadBalancerKeys.MAX_CREATES),
        section.get(LoadBalancerKeys.ALLOW_UNENFORCED),
        section.get(LoadBalancerKeys.TAG_INHERITED));
  }

  /** The annotations that say what to build: not those that the controller writes, nor the mode. */
  public static SortedMap<String, String> shapingAnnotations(Map<String, String> annotations) {
    var shaping = new TreeMap<>(annotations);
    shaping.keySet().retainAll(Annotations.ALL.stream().map(Setting::annotation).toList());
    shaping.remove(Annotations.MODE.annotation());
    shaping.remove(Annotations.LOAD_BALANCER_ID.annotation());
    return shaping;
  }

  /** {@code explain} lists the settings in the order in which they are read here. */
  private ServiceSettings settings() {
    resolver.get(Annotations.CLASS);
    boolean internal =
        alwaysInternal
            ? resolver.chosen(Annotations.INTERNAL, true, Source.CONFIG)
            : resolver.get(Annotations.INTERNAL);
    boolean respelt = internal && !alwaysInternal && resolver.isRespelt(Annotations.INTERNAL);
    var requested = requestedAddress();
    var portId = resolver.get(Annotations.PORT_ID);
    var subnetId = resolver.get(Annotations.SUBNET_ID, !internal);
    var networkId = resolver.get(Annotations.NETWORK_ID, !internal);
    var flavorId = resolver.get(Annotations.FLAVOR_ID);
    var zone = resolver.get(Annotations.ZONE);
    var hostname = resolver.get(Annotations.HOSTNAME);
    var loadBalancerTags = resolver.get(Annotations.LOAD_BALANCER_TAGS);
    var vip =
        new Vip(
            spec.family(), internal, respelt, portId, subnetId, networkId, requested, floating());
    var listeners = listeners();
    var listenerTags = resolver.get(Annotations.LISTENER_TAGS);
    var pools = pools();
    var tags = new UserTags(loadBalancerTags, listenerTags, resolver.get(Annotations.POOL_TAGS));
    var monitor = monitor();
    var mode = resolver.get(Annotations.MODE);
    resolver.warnings.addAll(misspellings.warnings());
    var misspelt =
        misspellings
            .of(Annotations.INTERNAL)
            .filter(_ -> !internal)
            .or(
                () ->
                    misspellings
                        .of(Annotations.SOURCE_RANGES)
                        .filter(_ -> listeners.sourceRanges().listed().isEmpty()));
    return new ServiceSettings(
        vip,
        flavorId,
        zone,
        hostname,
        listeners,
        pools,
        monitor,
        tags,
        target(),
        resolver.isMalformed(Annotations.MODE) ? Mode.PAUSED : mode,
        List.copyOf(resolver.errors),
        List.copyOf(resolver.warnings),
        misspelt,
        List.copyOf(resolver.effective));
  }

  private Optional<String> requestedAddress() {
    var text = spec.loadBalancerIp().strip();
    if (!text.isEmpty() && Ip.parse(text).isEmpty()) {
      resolver.reject("spec.loadBalancerIP", text, "an IP address");
    }
    return Ip.parse(text).map(Ip::toString);
  }

  private Vip.Floating floating() {
    // The first source that sets any of these three supplies all of them.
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
    return new Vip.Floating(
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
        new ListenerSpec.Timeouts(
            resolver.get(Annotations.CLIENT_DATA),
            resolver.get(Annotations.MEMBER_DATA),
            resolver.get(Annotations.MEMBER_CONNECT),
            resolver.get(Annotations.TCP_INSPECT),
            Stream.of(
                    Annotations.CLIENT_DATA,
                    Annotations.MEMBER_DATA,
                    Annotations.MEMBER_CONNECT,
                    Annotations.TCP_INSPECT)
                .anyMatch(timeout -> resolver.in(Source.ANNOTATION, timeout).isPresent()));
    return new ServiceSettings.Listeners(
        handling,
        upstream,
        resolver.get(Annotations.CONNECTION_LIMIT),
        timeouts,
        new SourceRanges(sourceRanges()));
  }

  private List<Cidr> sourceRanges() {
    var inSpec = spec.sourceRanges();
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
        NodeSelector.parse(resolver.get(Annotations.NODE_SELECTOR)));
  }

  private Optional<MonitorSpec.Timing> monitor() {
    return resolver.get(Annotations.MONITOR)
        ? Optional.of(
            new MonitorSpec.Timing(
                resolver.get(Annotations.MONITOR_DELAY),
                resolver.get(Annotations.MONITOR_TIMEOUT),
                resolver.get(Annotations.MONITOR_RETRIES),
                resolver.get(Annotations.MONITOR_RETRIES_DOWN)))
        : Optional.empty();
  }

  private LoadBalancerSpec.Target target() {
    return new LoadBalancerSpec.Target(
        resolver.get(Annotations.LOAD_BALANCER_ID),
        resolver.get(Annotations.ADOPT),
        resolver.get(Annotations.RECREATE).strip());
  }
}
