package occm.octavia.settings;

import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.safety.Mode;
import occm.octavia.model.Capabilities;
import occm.octavia.model.spec.ClusterSettings;
import occm.octavia.model.spec.Group;
import occm.octavia.model.spec.Invitation;
import occm.octavia.model.spec.LoadBalancerSpec;
import occm.octavia.model.spec.LoadBalancerSpec.Members;
import occm.octavia.settings.Effective.Source;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.MisspeltRestriction;

/** Reads a Service's settings, with upstream's precedence. */
public final class SettingsReader {
  /** The fields of a Service's spec that are read together with its annotations. */
  public record SpecFields(
      String namespace,
      List<IpFamily> families,
      List<NamedPort> ports,
      String loadBalancerIp,
      List<String> sourceRanges,
      boolean localTraffic,
      boolean prefersDualStack) {}

  private static final Set<String> KNOWN =
      Annotations.ALL.stream().map(setting -> setting.annotation).collect(toSet());

  private static final Set<String> DEFAULTED =
      Annotations.ALL.stream()
          .filter(one -> one.is(Setting.Trait.DEFAULTED))
          .map(Setting::shortName)
          .collect(toSet());

  private SettingsReader() {}

  /** {@code explain} lists the settings in the order in which they are read here. */
  public static ServiceSettings read(
      Map<String, String> annotations, SpecFields spec, CloudConfig config) {
    var resolver = Resolver.of(annotations, config);
    resolver.get(Annotations.CLASS);
    var vips = new VipReader(resolver, spec).read();
    var usualProvider = ofCluster(config).provider();
    boolean providerAnnotated = resolver.isAnnotated(Annotations.PROVIDER);
    var provider =
        providerAnnotated || !usualProvider.isEmpty()
            ? resolver.get(Annotations.PROVIDER)
            : resolver.chosen(Annotations.PROVIDER, "", Source.CONFIG);
    // cloud.conf's flavor and zone are those of cloud.conf's provider.
    var sources =
        Capabilities.isSameProvider(provider, usualProvider)
            ? List.of(Source.ANNOTATION, Source.CONFIG)
            : List.of(Source.ANNOTATION);
    var flavorId = resolver.firstOf(Annotations.FLAVOR_ID, sources);
    var zone = resolver.firstOf(Annotations.ZONE, sources);
    var hostname = resolver.get(Annotations.HOSTNAME);
    var tags = resolver.get(Annotations.LOAD_BALANCER_TAGS);
    var members = members(resolver);
    // No Node stands between the load balancer and a pod, so the traffic policy means nothing.
    boolean local = spec.localTraffic() && members != Members.Source.PODS;

    var ports =
        new PortsReader(
                resolver,
                spec,
                local,
                ofCluster(config).checkCertificates(),
                SuffixedAnnotation.among(annotations))
            .read();
    var group =
        Optional.of(resolver.get(Annotations.GROUP))
            .filter(text -> !text.isEmpty())
            .map(text -> Group.of(text, spec.namespace()));
    var shareWith = new Invitation(resolver.get(Annotations.SHARE_WITH));
    var memberSubnetId = memberSubnetId(resolver);
    boolean protect =
        resolver.get(Annotations.DELETION_PROTECTION)
            || resolver.isMalformed(Annotations.DELETION_PROTECTION);
    var mode = resolver.get(Annotations.MODE);
    var target =
        new LoadBalancerSpec.Target(
            resolver.get(Annotations.LOAD_BALANCER_ID),
            resolver.get(Annotations.ADOPT),
            resolver.get(Annotations.RECREATE).strip());
    var misspellings = new Misspellings(annotations);
    misspellings.warnings().forEach(resolver.findings::warn);
    boolean restricted =
        ports.stream().noneMatch(port -> port.tuning().sourceRanges().listed().isEmpty());
    var misspelt =
        misspellings
            .of(Annotations.INTERNAL, vips.getFirst().internal())
            .or(() -> misspellings.of(Annotations.SOURCE_RANGES, restricted))
            .or(() -> misspellings.of(Annotations.CLIENT_CA_SECRET, false))
            .or(() -> misspellings.of(Annotations.TLS_SECRETS, false))
            .or(() -> misspeltKey(config, vips.getFirst().internal()));
    return new ServiceSettings(
        vips,
        new LoadBalancerSpec.Offer(provider, providerAnnotated, flavorId, zone),
        memberSubnetId,
        members,
        ports,
        new LoadBalancerSpec.Options(
            target,
            hostname,
            resolver.get(Annotations.IP_MODE),
            tags,
            protect,
            spec.prefersDualStack(),
            group,
            shareWith),
        resolver.isMalformed(Annotations.MODE) ? Mode.PAUSED : mode,
        resolver.findings.errors(),
        resolver.findings.warnings(),
        misspelt,
        resolver.findings.effective());
  }

  public static ClusterSettings ofCluster(CloudConfig config) {
    var section = config.section(LoadBalancerSections.SECTION);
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
        section.get(LoadBalancerKeys.TAG_INHERITED),
        section.get(LoadBalancerKeys.NAMESPACE_ISOLATION),
        section.get(LoadBalancerKeys.POD_MEMBERS),
        section.get(LoadBalancerKeys.DRAIN_MEMBERS),
        section.get(LoadBalancerKeys.POD_RANGES),
        section.get(LoadBalancerKeys.RANGE_PROVIDERS),
        section.get(LoadBalancerKeys.PROVIDER_FEATURES),
        section.get(LoadBalancerKeys.TLS_SECRETS));
  }

  /**
   * The annotations that say what to build: not those that the controller writes, nor the mode or
   * share-with.
   */
  public static SortedMap<String, String> shapingAnnotations(Map<String, String> annotations) {
    var shaping = new TreeMap<>(annotations);
    shaping
        .keySet()
        .removeIf(name -> !KNOWN.contains(name) && SuffixedAnnotation.parse(name).isEmpty());
    shaping.remove(Annotations.MODE.annotation);
    shaping.remove(Annotations.SHARE_WITH.annotation);
    shaping.remove(Annotations.LOAD_BALANCER_ID.annotation);
    return shaping;
  }

  /** The annotations that shape the load balancer here, and that upstream's controller ignores. */
  public static List<String> ignoredByUpstream(Map<String, String> annotations) {
    var own = new HashSet<String>();
    Annotations.ALL.stream()
        .filter(setting -> setting.is(Setting.Trait.EXTENSION))
        .forEach(setting -> own.add(setting.annotation));
    own.removeAll(Set.of(Annotations.ADOPT.annotation, Annotations.RECREATE.annotation));
    return shapingAnnotations(annotations).keySet().stream()
        .filter(name -> own.contains(name) || !KNOWN.contains(name))
        .toList();
  }

  /** The address that a Service asks for, as far as that shows without reading all its settings. */
  public static String requestedAddress(Map<String, String> annotations, String loadBalancerIp) {
    var pinned = annotations.getOrDefault(Annotations.FLOATING_IP.annotation, "");
    return (pinned.isBlank() ? loadBalancerIp : pinned).strip();
  }

  /** The source ranges that cloud.conf gives a Service with these annotations, as text. */
  public static List<String> defaultRanges(Map<String, String> annotations, CloudConfig config) {
    var ofClass =
        config
            .subsections(LoadBalancerSections.CLASS)
            .get(annotations.getOrDefault(Annotations.CLASS.annotation, ""));
    return Stream.concat(
            Stream.ofNullable(ofClass), Stream.of(config.section(LoadBalancerSections.SECTION)))
        .flatMap(section -> Annotations.SOURCE_RANGES.backing.orElseThrow().in(section).stream())
        .map(Effective::text)
        .toList();
  }

  /** The values that a Service has from cloud.conf's defaults for annotations. */
  public static List<String> defaultsIn(ServiceSettings settings) {
    return settings.effective().stream()
        .filter(
            one ->
                (one.source() == Source.CLASS || one.source() == Source.CONFIG)
                    && DEFAULTED.contains(one.name()))
        .map(one -> one.name() + "=" + one.value())
        .toList();
  }

  /** A Service that is internal anyway loses nothing by a misspelt internal-lb. */
  private static Optional<Problem> misspeltKey(CloudConfig config, boolean internal) {
    return config.misspeltRestrictions().stream()
        .filter(typo -> !internal || !typo.meant().equals(LoadBalancerKeys.INTERNAL.name()))
        .findFirst()
        .map(MisspeltRestriction::problem);
  }

  private static Members.Source members(Resolver resolver) {
    var source = resolver.get(Annotations.MEMBERS);
    if (source == Members.Source.PODS && !resolver.get(LoadBalancerKeys.POD_MEMBERS)) {
      resolver.findings.conflict(
          Annotations.MEMBERS.annotation + " is pods, which this cluster does not allow.",
          "Set pod-members = true in cloud.conf, or remove the annotation.");
      return Members.Source.UNKNOWN;
    }
    return resolver.isMalformed(Annotations.MEMBERS) ? Members.Source.UNKNOWN : source;
  }

  /** Here cloud.conf's subnet comes first: a Service that moves its VIP has not moved the Nodes. */
  private static String memberSubnetId(Resolver resolver) {
    var named = resolver.get(Annotations.MEMBER_SUBNET_ID);
    return named.isEmpty()
        ? Stream.of(Source.CONFIG, Source.ANNOTATION, Source.CLASS)
            .flatMap(source -> resolver.in(source, Annotations.SUBNET_ID).stream())
            .findFirst()
            .orElse("")
        : named;
  }
}
