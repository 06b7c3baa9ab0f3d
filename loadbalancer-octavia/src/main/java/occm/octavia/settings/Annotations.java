package occm.octavia.settings;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import occm.core.net.Cidr;
import occm.core.safety.Mode;
import occm.core.settings.ValueType;
import occm.octavia.model.spec.LoadBalancerSpec.Members;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.settings.Setting.Precedence;
import occm.octavia.settings.value.AnnotationTypes;
import occm.octavia.settings.value.NodeSelector;
import occm.octavia.settings.value.Proxy;
import occm.openstack.config.ConfigKey;

/** The annotations that users put on a Service. */
final class Annotations {
  static final Setting<Boolean> INTERNAL =
      Setting.of(
          "service.beta.kubernetes.io/openstack-internal-load-balancer",
          ValueType.ANNOTATION_BOOLEAN,
          false,
          "Publishes the VIP, with no floating IP. `internal-lb = true` overrides it.");
  static final Setting<List<Cidr>> SOURCE_RANGES =
      Setting.of(
              "service.beta.kubernetes.io/load-balancer-source-ranges",
              AnnotationTypes.RANGES,
              List.of(),
              "Who may connect. `spec.loadBalancerSourceRanges` overrides it, except for one port.")
          .perPort();
  static final Setting<String> CLASS =
      Setting.of(
          "class", ValueType.TEXT, "", "Selects a `[LoadBalancerClass \"name\"]` of cloud.conf.");
  static final Setting<String> PORT_ID =
      Setting.of(
          "port-id",
          AnnotationTypes.ID,
          "",
          "An existing port to use as the VIP. It overrides `subnet-id` and `network-id`.");
  static final Setting<String> SUBNET_ID =
      Setting.like(LoadBalancerKeys.SUBNET_ID, AnnotationTypes.ID)
          .with(Precedence.CLASS_UNLESS_INTERNAL);
  static final Setting<String> NETWORK_ID =
      Setting.like(LoadBalancerKeys.NETWORK_ID, AnnotationTypes.ID)
          .with(Precedence.CLASS_UNLESS_INTERNAL);
  static final Setting<String> MEMBER_SUBNET_ID =
      Setting.like(LoadBalancerKeys.MEMBER_SUBNET_ID, AnnotationTypes.ID);
  static final Setting<String> FLOATING_NETWORK_ID =
      Setting.like(LoadBalancerKeys.FLOATING_NETWORK_ID, AnnotationTypes.ID)
          .with(Precedence.CLASS)
          .blankedByEmpty();
  static final Setting<String> FLOATING_SUBNET_ID =
      Setting.like(LoadBalancerKeys.FLOATING_SUBNET_ID, AnnotationTypes.ID).with(Precedence.CLASS);
  static final Setting<String> FLOATING_SUBNET =
      Setting.like(LoadBalancerKeys.FLOATING_SUBNET, ValueType.TEXT).with(Precedence.CLASS);
  static final Setting<String> FLOATING_SUBNET_TAGS =
      Setting.like(LoadBalancerKeys.FLOATING_SUBNET_TAGS, ValueType.TEXT).with(Precedence.CLASS);
  static final Setting<Boolean> KEEP_FLOATING_IP =
      Setting.of(
          "keep-floatingip",
          ValueType.ANNOTATION_BOOLEAN,
          false,
          "Never deletes the floating IP. A malformed value keeps it too.");
  static final Setting<String> METHOD =
      Setting.like(LoadBalancerKeys.METHOD, AnnotationTypes.METHOD).perPort();
  static final Setting<Proxy> PROXY_PROTOCOL =
      Setting.of(
              "proxy-protocol",
              AnnotationTypes.PROXY,
              Proxy.OFF,
              "Speaks the PROXY protocol to the Nodes on TCP ports. `true` is `v1`.")
          .perPort();
  static final Setting<Boolean> FORWARDED_FOR =
      Setting.of(
              "x-forwarded-for",
              ValueType.ANNOTATION_BOOLEAN,
              false,
              "Treats TCP ports as HTTP, and adds `X-Forwarded-For`. Not with `proxy-protocol`.")
          .perPort();
  static final Setting<String> TLS_REF =
      Setting.over(
              LoadBalancerKeys.TLS_REF,
              Function.identity(),
              "default-tls-container-ref",
              ValueType.TEXT,
              "Terminates TLS on TCP ports with this Barbican container or secret.")
          .blankedByEmpty()
          .perPort();
  static final Setting<Integer> CONNECTION_LIMIT =
      Setting.of(
              "connection-limit",
              AnnotationTypes.integerFrom(-1),
              -1,
              "The most connections per listener; -1 for no limit.")
          .perPort();
  static final Setting<Integer> CLIENT_DATA =
      milliseconds("timeout-client-data", 50_000, "How long a client may be idle");
  static final Setting<Integer> MEMBER_DATA =
      milliseconds("timeout-member-data", 50_000, "How long a Node may be idle");
  static final Setting<Integer> MEMBER_CONNECT =
      milliseconds("timeout-member-connect", 5_000, "How long connecting to a Node may take");
  static final Setting<Integer> TCP_INSPECT =
      milliseconds("timeout-tcp-inspect", 0, "How long to wait for content to inspect");
  static final Setting<Boolean> MONITOR =
      Setting.over(
              LoadBalancerKeys.CREATE_MONITOR,
              Function.identity(),
              "enable-health-monitor",
              ValueType.ANNOTATION_BOOLEAN,
              LoadBalancerKeys.CREATE_MONITOR.help())
          .perPort();
  static final Setting<Integer> MONITOR_DELAY =
      seconds(LoadBalancerKeys.MONITOR_DELAY, "Seconds between probes.");
  static final Setting<Integer> MONITOR_TIMEOUT =
      seconds(LoadBalancerKeys.MONITOR_TIMEOUT, "Seconds that a probe may take.");
  static final Setting<Integer> MONITOR_RETRIES = probes(LoadBalancerKeys.MONITOR_RETRIES);
  static final Setting<Integer> MONITOR_RETRIES_DOWN =
      probes(LoadBalancerKeys.MONITOR_RETRIES_DOWN);
  static final Setting<String> FLAVOR_ID =
      Setting.like(LoadBalancerKeys.FLAVOR_ID, AnnotationTypes.ID).blankedByEmpty();
  static final Setting<String> ZONE =
      Setting.like(LoadBalancerKeys.ZONE, ValueType.TEXT).blankedByEmpty();
  static final Setting<NodeSelector> NODE_SELECTOR =
      Setting.like(LoadBalancerKeys.NODE_SELECTOR, NodeSelector.TYPE).blankedByEmpty().perPort();
  static final Setting<String> HOSTNAME =
      Setting.of(
          "hostname", AnnotationTypes.HOSTNAME, "", "Publishes this name instead of the address.");
  static final Setting<List<String>> LOAD_BALANCER_TAGS =
      Setting.of(
          "load-balancer-tags",
          AnnotationTypes.TAGS,
          List.of(),
          "Tags for the load balancer, if the Service owns it.");
  static final Setting<List<String>> LISTENER_TAGS =
      Setting.of("listener-tags", AnnotationTypes.TAGS, List.of(), "Tags for the listeners.")
          .perPort();
  static final Setting<List<String>> POOL_TAGS =
      Setting.of("pool-tags", AnnotationTypes.TAGS, List.of(), "Tags for the pools.").perPort();
  static final Setting<String> LOAD_BALANCER_ID =
      Setting.of(
          StateAnnotation.LOAD_BALANCER_ID.annotation(),
          AnnotationTypes.ID,
          "",
          "A load balancer to share. The controller also writes the one in use here.");
  static final Setting<String> ADOPT =
      Setting.of(
              "adopt",
              AnnotationTypes.ID,
              "",
              "Takes over the load balancer with this ID, as after a [restore](../guides/restore.md). It must have the Service's name and be abandoned or marked by the operator, or have been left by `deletion-protection`.")
          .extension();
  static final Setting<String> RECREATE =
      Setting.of(
              "recreate",
              ValueType.TEXT,
              "",
              "Set it to the load balancer's ID to delete and rebuild that, on the same addresses if they are still available. Set it to a published address that was lost to let the Service take a new one.")
          .extension();
  static final Setting<String> REGION =
      Setting.of(
              "region",
              ValueType.TEXT,
              "",
              "The [region](../regions.md) of the load balancer, if not that of `[Global]`. Changing it waits for `recreate`.")
          .extension();

  static final Setting<Mode> MODE =
      Setting.of(
              "mode",
              AnnotationTypes.MODE,
              Mode.REPAIR,
              "What the controller may change for this Service. The stricter of this and `[Global] mode` applies, and a malformed value means `paused`.")
          .extension();

  static final Setting<Boolean> FORWARDED_PORT =
      switchForPort("x-forwarded-port", "Treats TCP ports as HTTP, and adds `X-Forwarded-Port`.");
  static final Setting<Boolean> FORWARDED_PROTO =
      switchForPort("x-forwarded-proto", "Treats TCP ports as HTTP, and adds `X-Forwarded-Proto`.");
  static final Setting<List<String>> SNI_REFS =
      forPort(
          "sni-container-refs",
          AnnotationTypes.REFERENCES,
          List.of(),
          "More certificates, each served to clients that ask for a name in it.");
  static final Setting<List<String>> TLS_VERSIONS =
      forPort(
          "tls-versions",
          AnnotationTypes.TLS_VERSIONS,
          List.of(),
          "The versions of TLS that clients may use.");
  static final Setting<String> TLS_CIPHERS =
      forPort("tls-ciphers", AnnotationTypes.CIPHERS, "", "The ciphers that clients may use.");
  static final Setting<List<String>> ALPN_PROTOCOLS =
      forPort(
          "alpn-protocols",
          AnnotationTypes.ALPN_PROTOCOLS,
          List.of(),
          "The protocols offered to TLS clients, the preferred one first.");
  static final Setting<Boolean> BACKEND_TLS =
      switchForPort(
          "backend-tls",
          "Speaks TLS to the pods. Without a suffix, only on the ports that terminate TLS.");
  static final Setting<String> BACKEND_CA =
      forPort(
          "backend-ca-ref",
          AnnotationTypes.REFERENCE,
          "",
          "A secret with the PEM certificate that must have signed the pods'. Without it, `backend-tls` accepts any.");
  static final Setting<String> MONITOR_TYPE =
      forPort(
          "health-monitor-type",
          AnnotationTypes.MONITOR_TYPE,
          "",
          "Turns the monitor on, and says how it probes the node port. Without a suffix, only on the ports of its protocol.");
  static final Setting<String> MONITOR_PATH =
      forPort(
          "health-monitor-url-path",
          AnnotationTypes.URL_PATH,
          "/",
          "What an HTTP or HTTPS monitor asks for. Set alone, it gives TCP ports an HTTP monitor.");
  static final Setting<String> MONITOR_CODES =
      forPort(
          "health-monitor-expected-codes",
          AnnotationTypes.STATUS_CODES,
          "200",
          "The answers that count as healthy. Set alone, it gives TCP ports an HTTP monitor.");
  static final Setting<Boolean> DUAL_STACK =
      Setting.of(
              "dual-stack",
              ValueType.ANNOTATION_BOOLEAN,
              false,
              "Gives a Service with two IP families an address of each.")
          .extension();
  static final Setting<String> FLOATING_IP =
      Setting.of(
              "floating-ip",
              AnnotationTypes.IPV4_ADDRESS,
              "",
              "The floating IP to use. A Service that has another is moved to it.")
          .extension();
  static final Setting<String> PROVIDER =
      Setting.over(
              LoadBalancerKeys.PROVIDER,
              Function.identity(),
              "lb-provider",
              AnnotationTypes.PROVIDER,
              "Octavia's provider. A change waits for `recreate`.")
          .extension();
  static final Setting<Boolean> DELETION_PROTECTION =
      Setting.of(
              "deletion-protection",
              ValueType.ANNOTATION_BOOLEAN,
              false,
              "Leaves the load balancer and its address, without listeners, when the Service goes. A malformed value does too.")
          .extension();

  static final Setting<String> GROUP =
      Setting.of(
              "group",
              AnnotationTypes.GROUP,
              "",
              "Services with the same group share one load balancer. It overrides `load-balancer-id`.")
          .extension();

  static final Setting<List<String>> SHARE_WITH =
      Setting.of(
              "share-with",
              AnnotationTypes.NAMESPACES,
              List.of(),
              "The other namespaces that may join this Service's load balancer, or take over its address.")
          .extension();

  static final Setting<Members.Source> MEMBERS =
      Setting.of(
              "members",
              AnnotationTypes.MEMBERS,
              Members.Source.NODES,
              "With `pods`, traffic goes straight to the Service's pods. That needs `pod-members = true`.")
          .extension();

  static final List<Setting<?>> ALL =
      List.of(
          INTERNAL,
          SOURCE_RANGES,
          DUAL_STACK,
          PROVIDER,
          CLASS,
          PORT_ID,
          SUBNET_ID,
          NETWORK_ID,
          MEMBER_SUBNET_ID,
          FLOATING_NETWORK_ID,
          FLOATING_SUBNET_ID,
          FLOATING_SUBNET,
          FLOATING_SUBNET_TAGS,
          FLOATING_IP,
          KEEP_FLOATING_IP,
          DELETION_PROTECTION,
          METHOD,
          PROXY_PROTOCOL,
          FORWARDED_FOR,
          FORWARDED_PORT,
          FORWARDED_PROTO,
          TLS_REF,
          SNI_REFS,
          TLS_VERSIONS,
          TLS_CIPHERS,
          ALPN_PROTOCOLS,
          BACKEND_TLS,
          BACKEND_CA,
          CONNECTION_LIMIT,
          CLIENT_DATA,
          MEMBER_DATA,
          MEMBER_CONNECT,
          TCP_INSPECT,
          MONITOR,
          MONITOR_TYPE,
          MONITOR_PATH,
          MONITOR_CODES,
          MONITOR_DELAY,
          MONITOR_TIMEOUT,
          MONITOR_RETRIES,
          MONITOR_RETRIES_DOWN,
          FLAVOR_ID,
          ZONE,
          MEMBERS,
          NODE_SELECTOR,
          HOSTNAME,
          LOAD_BALANCER_TAGS,
          LISTENER_TAGS,
          POOL_TAGS,
          GROUP,
          SHARE_WITH,
          LOAD_BALANCER_ID,
          ADOPT,
          RECREATE,
          REGION,
          MODE);

  private Annotations() {}

  private static <T> Setting<T> forPort(String name, ValueType<T> type, T fallback, String help) {
    return Setting.of(name, type, fallback, help).perPort().extension();
  }

  private static Setting<Boolean> switchForPort(String name, String help) {
    return forPort(name, ValueType.ANNOTATION_BOOLEAN, false, help);
  }

  private static Setting<Integer> milliseconds(String name, int fallback, String what) {
    return Setting.of(name, AnnotationTypes.integerFrom(0), fallback, what + ", in milliseconds.")
        .perPort();
  }

  private static Setting<Integer> seconds(ConfigKey<Duration> key, String help) {
    return Setting.over(
            key,
            duration -> (int) Math.min(duration.toSeconds(), Integer.MAX_VALUE),
            "health-" + key.name(),
            AnnotationTypes.integerFrom(0),
            help)
        .perPort();
  }

  private static Setting<Integer> probes(ConfigKey<Integer> key) {
    return Setting.over(
            key,
            Function.identity(),
            "health-" + key.name(),
            AnnotationTypes.integerFrom(1),
            key.help())
        .perPort();
  }
}
