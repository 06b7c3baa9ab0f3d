package occm.octavia.settings;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import occm.core.net.Cidr;
import occm.core.settings.ValueType;
import occm.octavia.settings.value.AnnotationTypes;
import occm.octavia.settings.value.NodeSelector;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.ConfigTypes;

/** The keys of cloud.conf's load-balancer sections. */
public final class LoadBalancerKeys {
  private static final List<ConfigKey<?>> DECLARED = new ArrayList<>();

  public static final ConfigKey<Boolean> ENABLED =
      flag("enabled", true, "`false` turns the Service controller off.");

  // Kubernetes takes only what could be the key of a label.
  private static final String CLASS_FORM =
      "([a-z0-9][-a-z0-9.]{0,252}/)?[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?";
  public static final ConfigKey<String> CLASS_NAME =
      own(
          "load-balancer-class",
          AnnotationTypes.matching("a name such as example.com/octavia", CLASS_FORM),
          "",
          "Also serves the Services with this [`spec.loadBalancerClass`](../guides/load-balancer-class.md).");
  public static final ConfigKey<Boolean> CLASS_ONLY =
      ownFlag(
          "load-balancer-class-only",
          false,
          "Leaves the Services without a `spec.loadBalancerClass` to another controller.");

  static final ConfigKey<String> VERSION =
      key("lb-version", AnnotationTypes.matching("v2", "v2"), "v2", "The only version of the API.");
  static final ConfigKey<String> PROVIDER =
      key(
          "lb-provider",
          ValueType.TEXT,
          "amphora",
          "Octavia's provider for new load balancers. An empty value means the cloud's default provider.");
  public static final ConfigKey<String> METHOD =
      key(
          "lb-method",
          ValueType.TEXT,
          "ROUND_ROBIN",
          "The pools' algorithm. The ovn provider needs `SOURCE_IP_PORT`.");
  public static final ConfigKey<String> SUBNET_ID =
      text(
          "subnet-id",
          "The subnet of the VIP. If neither a subnet nor a network is set, the Nodes' subnet is used.");
  public static final ConfigKey<String> NETWORK_ID = text("network-id", "The network of the VIP.");
  public static final ConfigKey<String> MEMBER_SUBNET_ID =
      text("member-subnet-id", "The subnet on which the load balancer reaches the Nodes.");
  public static final ConfigKey<String> FLOATING_NETWORK_ID =
      text(
          "floating-network-id",
          "The network of floating IPs. If unset, the external network that the VIP subnet's router reaches.");
  public static final ConfigKey<String> FLOATING_SUBNET_ID =
      text(
          "floating-subnet-id",
          "The subnet of floating IPs. It overrides `floating-subnet` and `floating-subnet-tags`.");
  static final ConfigKey<String> FLOATING_SUBNET =
      text(
          "floating-subnet",
          "Chooses floating subnets by name: a glob, or an RE2 expression after `~`. A leading `!` negates.");
  static final ConfigKey<String> FLOATING_SUBNET_TAGS =
      text(
          "floating-subnet-tags",
          "Chooses floating subnets by tag: `a,b` any, `&a,b` all, `!a,b` not all, `!&a,b` none.");
  public static final ConfigKey<Boolean> INTERNAL =
      restricting(
          flag(
              "internal-lb",
              false,
              "No Service gets a floating IP, whatever its annotation says."));
  static final ConfigKey<NodeSelector> NODE_SELECTOR =
      key(
          "node-selector",
          NodeSelector.TYPE,
          NodeSelector.ANY,
          "Selects the members' Nodes by label, as `kubectl -l` does, except that `key=` asks only for the key.");
  public static final ConfigKey<Boolean> CREATE_MONITOR =
      flag("create-monitor", false, "Gives each pool a health monitor.");
  static final ConfigKey<Boolean> MONITOR_FOR_LOCAL =
      ownFlag(
          "create-monitor-for-local",
          true,
          "Gives a health monitor to each Service with `externalTrafficPolicy: Local`, once the Nodes admit its probes.");
  static final ConfigKey<Duration> MONITOR_DELAY =
      key(
          "monitor-delay",
          ConfigTypes.DURATION,
          Duration.ofSeconds(5),
          "The time between probes, cut to whole seconds.");
  static final ConfigKey<Duration> MONITOR_TIMEOUT =
      key(
          "monitor-timeout",
          ConfigTypes.DURATION,
          Duration.ofSeconds(3),
          "How long a probe may take, cut to whole seconds.");
  static final ConfigKey<Integer> MONITOR_RETRIES =
      key(
          "monitor-max-retries",
          ConfigTypes.integerFrom(0),
          1,
          "Successful probes before a member counts as up.");
  static final ConfigKey<Integer> MONITOR_RETRIES_DOWN =
      key(
          "monitor-max-retries-down",
          ConfigTypes.integerFrom(0),
          3,
          "Failed probes before a member counts as down.");
  static final ConfigKey<Boolean> MANAGE_GROUPS =
      flag(
          "manage-security-groups",
          false,
          "Gives each Service a security group that opens its node ports. Turning it off deletes those groups.");
  static final ConfigKey<Boolean> CASCADE =
      flag(
          "cascade-delete",
          true,
          "Deletes a load balancer with its listeners and pools in one call.");
  public static final ConfigKey<String> FLAVOR_ID =
      text("flavor-id", "Octavia's flavor for new load balancers.");
  public static final ConfigKey<String> ZONE =
      text("availability-zone", "Octavia's zone for new load balancers.");
  static final ConfigKey<Boolean> INGRESS_HOSTNAME =
      flag(
          "enable-ingress-hostname",
          false,
          "With the PROXY protocol, publishes `<address>.<suffix>` instead of the address.");
  static final ConfigKey<String> INGRESS_SUFFIX =
      key(
          "ingress-hostname-suffix",
          ValueType.TEXT,
          "nip.io",
          "The suffix for `enable-ingress-hostname`.");
  static final ConfigKey<Integer> MAX_SHARED =
      key(
          "max-shared-lb",
          ConfigTypes.integerFrom(Integer.MIN_VALUE),
          2,
          "The most Services on one load balancer, its owner included.");
  static final ConfigKey<String> TLS_REF =
      restricting(
          text(
              "default-tls-container-ref",
              "Terminates TLS on every Service's TCP ports with this certificate."));
  static final ConfigKey<String> CONTAINER_STORE =
      key(
          "container-store",
          ValueType.TEXT,
          "barbican",
          "With any other value, such as `external`, certificate references are not checked.");
  static final ConfigKey<Boolean> SERIAL =
      flag(
          "provider-requires-serial-api-calls",
          false,
          "Creates each listener, pool, monitor and member in a separate call.");
  public static final ConfigKey<Duration> DRIFT_CHECK =
      own(
          "drift-check-interval",
          ConfigTypes.DURATION,
          Duration.ofMinutes(2),
          "How often the cloud is compared with the Services. `0` is never.");
  static final ConfigKey<Integer> MAX_CREATES =
      own(
          "max-concurrent-creates",
          ConfigTypes.integerFrom(1),
          20,
          "The most load balancers that are being created at once.");
  static final ConfigKey<Boolean> ALLOW_UNENFORCED =
      ownFlag(
          "allow-unenforced-source-ranges",
          false,
          "Opens listeners even where the cloud cannot enforce their source ranges.");
  static final ConfigKey<List<String>> RANGE_PROVIDERS =
      own(
          "source-range-providers",
          Policies.NAMES,
          List.of(),
          "The vendors' providers that you have seen enforce source ranges. amphora and f5 are known to.");
  static final ConfigKey<Boolean> NAMESPACE_ISOLATION =
      ownFlag(
          "namespace-isolation",
          true,
          "A Service may use another namespace's load balancer or address only if its owner's `share-with` allows that.");
  static final ConfigKey<Boolean> POD_MEMBERS =
      ownFlag(
          "pod-members",
          false,
          "Allows the annotation `members: pods`. The controller then watches EndpointSlices.");
  static final ConfigKey<List<Cidr>> POD_RANGES =
      own(
          "pod-ranges",
          AnnotationTypes.RANGES,
          List.of(),
          "Where pods' addresses may lie besides the Nodes' `podCIDRs` and ports, as with a network plugin that has its own pools.");
  static final ConfigKey<Boolean> DRAIN_MEMBERS =
      ownFlag(
          "drain-members",
          true,
          "Gives the weight 0 to a terminating pod, and to a Node that is cordoned, about to be removed, or whose server is stopped or gone.");

  public static final ConfigKey<Boolean> READINESS_GATES =
      ownFlag(
          "readiness-gates",
          false,
          "Opens the [readiness gate](../guides/upgrade.md#pods) `loadbalancer.openstack.org/member` of each pod that its load balancers can send traffic to. The controller then watches Pods.");

  static final ConfigKey<Boolean> TAG_INHERITED =
      ownFlag(
          "tag-inherited-resources",
          false,
          "Adds the ownership tags to resources that an earlier controller made.");

  static final ConfigKey<Boolean> TLS_SECRETS =
      ownFlag(
          "tls-secrets",
          false,
          "Allows the annotations that take [certificates from Secrets](../guides/tls.md). The controller then reads the Secrets that they name.");

  static final ConfigKey<List<String>> PROVIDER_FEATURES =
      own(
          "provider-features",
          AnnotationTypes.PROVIDER_FEATURES,
          List.of(),
          "What a provider takes here beyond what the controller knows of it: `port-id`, `dual-stack`, an algorithm, a protocol or a type of monitor.");

  static final List<ConfigKey<?>> ALL = List.copyOf(DECLARED);

  private LoadBalancerKeys() {}

  private static <T> ConfigKey<T> declare(ConfigKey<T> key) {
    DECLARED.add(key);
    return key;
  }

  private static <T> ConfigKey<T> restricting(ConfigKey<T> key) {
    DECLARED.remove(key);
    return declare(key.restricting());
  }

  private static <T> ConfigKey<T> key(String name, ValueType<T> type, T fallback, String help) {
    return declare(new ConfigKey<>(name, type, fallback, help));
  }

  private static <T> ConfigKey<T> own(String name, ValueType<T> type, T fallback, String help) {
    return declare(ConfigKey.extension(name, type, fallback, help));
  }

  private static ConfigKey<String> text(String name, String help) {
    return key(name, ValueType.TEXT, "", help);
  }

  private static ConfigKey<Boolean> flag(String name, boolean fallback, String help) {
    return key(name, ValueType.CONFIG_BOOLEAN, fallback, help);
  }

  private static ConfigKey<Boolean> ownFlag(String name, boolean fallback, String help) {
    return own(name, ValueType.CONFIG_BOOLEAN, fallback, help);
  }
}
