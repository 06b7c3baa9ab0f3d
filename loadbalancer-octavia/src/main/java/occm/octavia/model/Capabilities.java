package occm.octavia.model;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import occm.openstack.octavia.OctaviaVersion;

/**
 * What an Octavia provider supports. Unsupported fields are neither sent nor compared.
 *
 * @param vouched what the operator adds, since a provider can learn more under the same version of
 *     the API
 */
public record Capabilities(OctaviaVersion version, String provider, List<String> vouched) {
  public Capabilities(OctaviaVersion version, String provider) {
    this(version, provider, List.of());
  }

  /** What a provider offers, or how it behaves. */
  public enum Feature {
    TAGS(5),
    TIMEOUTS(1),
    CONNECTION_LIMIT(0),
    FLAVORS(6),
    ALLOWED_CIDRS(12),
    /** A provider may accept {@code allowed_cidrs}, and let everyone in all the same. */
    ENFORCES_ALLOWED_CIDRS,
    /** Each listener has a TCP port for HAProxy's peers, which the VIP opens to everyone. */
    OPEN_PEER_PORTS,
    ZONES(14),
    ADDITIONAL_VIPS(26),
    BACKEND_TLS(8),
    CLIENT_CERTIFICATES(8),
    TLS_CIPHERS(15),
    TLS_VERSIONS(17),
    ALPN(20),
    POOL_ALPN(24),
    HTTP_MONITORS(0),
    HTTP_MONITORS_FOR_UDP(16),
    /** A member batch can add to a pool without naming the members that stay. */
    ADDITIVE_MEMBERS(11),
    /** A batch need not repeat the subnet of a member that stays. */
    KEEPS_MEMBER_SUBNETS,
    /** The VIP can be a port that the user made. */
    USERS_VIP_PORT(0),
    /** TCP members can be of another IP family than the VIP. */
    MIXED_FAMILIES(0),
    AFFINITY(0),
    /** A member with the weight 0 keeps its connections, and gets no new ones. */
    WEIGHTS(0),
    /** Affinity works only with a timeout, which the API takes for UDP and SCTP pools alone. */
    AFFINITY_BY_TIMEOUT,
    /** A load balancer is ACTIVE some seconds before its children are. */
    ACTIVE_BEFORE_CHILDREN,
    /** An update of a pool that omits {@code admin_state_up} leaves the pool in ERROR. */
    POOL_UPDATE_NEEDS_STATE,
    /** Traffic leaves from the load balancer's own address, on the member's subnet or the VIP's. */
    SENDS_FROM_ITS_SUBNETS,
    /**
     * Probes go to Neutron ports, past their security groups. The pools of a protocol share one
     * entry for each address, which goes with any member at that address.
     */
    PROBES_BY_PORT,
    /** Members see the client's address, so their security groups can enforce source ranges. */
    KEEPS_CLIENT_ADDRESS;

    private final int since;

    /** Of the API itself, from this minor version on. */
    Feature(int since) {
      this.since = since;
    }

    /** Of only the providers that list it. */
    Feature() {
      this(Integer.MAX_VALUE);
    }
  }

  /** The fields for which a provider accepts only some values. */
  public enum Choice {
    PROTOCOL,
    ALGORITHM,
    MONITOR_TYPE
  }

  /** A provider's features, each with the minor API version that added it, and its values. */
  private record Row(Map<Feature, Integer> features, Map<Choice, List<String>> values) {}

  /** Values that came later than the API itself, whatever the provider. */
  private static final Map<String, Integer> VALUE_SINCE = Map.of("PROXYV2", 22, "SCTP", 23);

  private static final Row AMPHORA =
      new Row(
          usualAnd(
              Feature.ENFORCES_ALLOWED_CIDRS,
              Feature.OPEN_PEER_PORTS,
              Feature.KEEPS_MEMBER_SUBNETS,
              Feature.SENDS_FROM_ITS_SUBNETS),
          Map.of(Choice.ALGORITHM, List.of("ROUND_ROBIN", "LEAST_CONNECTIONS", "SOURCE_IP")));

  private static final Row OVN =
      new Row(
          Map.ofEntries(
              Map.entry(Feature.TAGS, 5),
              Map.entry(Feature.ADDITIVE_MEMBERS, 11),
              Map.entry(Feature.KEEPS_CLIENT_ADDRESS, 0),
              Map.entry(Feature.PROBES_BY_PORT, 0),
              Map.entry(Feature.POOL_UPDATE_NEEDS_STATE, 0),
              Map.entry(Feature.ACTIVE_BEFORE_CHILDREN, 0),
              Map.entry(Feature.AFFINITY_BY_TIMEOUT, 27),
              Map.entry(Feature.ADDITIONAL_VIPS, 27),
              // Always fails up to Epoxy (2.30). A later release may accept the user's port.
              Map.entry(Feature.USERS_VIP_PORT, 31)),
          Map.of(
              Choice.PROTOCOL,
              List.of("TCP", "UDP", "SCTP"),
              Choice.ALGORITHM,
              List.of("SOURCE_IP_PORT"),
              Choice.MONITOR_TYPE,
              List.of("TCP", "UDP-CONNECT")));

  private static final Row F5 = new Row(usualAnd(Feature.ENFORCES_ALLOWED_CIDRS), Map.of());

  private static final Map<String, Row> PROVIDERS =
      Map.of("amphora", AMPHORA, "amphorav2", AMPHORA, "octavia", AMPHORA, "ovn", OVN, "f5", F5);

  /** An unknown provider is assumed to support every feature of the API. */
  private static final Row OTHER = new Row(usualAnd(), Map.of());

  /** Tags are the API's own, so they do not depend on the provider. */
  public static boolean hasTags(OctaviaVersion version) {
    return new Capabilities(version, "").has(Feature.TAGS);
  }

  /** Ignores case, and takes amphora's aliases as amphora. */
  public static boolean isSameProvider(String one, String other) {
    var names = Stream.of(one, other).map(name -> name.toLowerCase(Locale.ROOT)).toList();
    return one.equalsIgnoreCase(other)
        || Set.of("amphora", "amphorav2", "octavia").containsAll(names);
  }

  public boolean has(Feature feature) {
    return version.minor() >= row().features().getOrDefault(feature, Integer.MAX_VALUE)
        || (feature == Feature.USERS_VIP_PORT && isVouched("port-id"))
        || (feature == Feature.ADDITIONAL_VIPS && isVouched("dual-stack"));
  }

  public boolean accepts(Choice field, String value) {
    var values = valuesOf(field);
    return version.minor() >= VALUE_SINCE.getOrDefault(value, 0)
        && (values.isEmpty() || values.contains(value) || isVouched(value));
  }

  /** Empty if the provider sets no limit of its own. */
  public List<String> valuesOf(Choice field) {
    return row().values().getOrDefault(field, List.of());
  }

  @Override
  public String toString() {
    return "Octavia " + version + (provider.isEmpty() ? "" : " with the provider " + provider);
  }

  private boolean isVouched(String what) {
    return vouched.stream().anyMatch((provider + ":" + what)::equalsIgnoreCase);
  }

  private Row row() {
    return PROVIDERS.getOrDefault(provider, OTHER);
  }

  private static Map<Feature, Integer> usualAnd(Feature... more) {
    var features = new EnumMap<Feature, Integer>(Feature.class);
    Stream.of(Feature.values()).forEach(feature -> features.put(feature, feature.since));
    Stream.of(more).forEach(feature -> features.put(feature, 0));
    return features;
  }
}
