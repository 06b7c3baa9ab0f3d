package occm.octavia.settings;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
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
  private static final List<Setting<?>> DECLARED = new ArrayList<>();

  /** In the order of the reference. */
  static final List<Setting<?>> ALL = Collections.unmodifiableList(DECLARED);

  static final Setting<Boolean> INTERNAL =
      flag(
          "service.beta.kubernetes.io/openstack-internal-load-balancer",
          "Publishes the VIP, with no floating IP. `internal-lb = true` overrides it.");
  static final Setting<List<Cidr>> SOURCE_RANGES =
      of(
              "service.beta.kubernetes.io/load-balancer-source-ranges",
              AnnotationTypes.RANGES,
              List.of(),
              "Who may connect. `spec.loadBalancerSourceRanges` overrides it, except for one port.")
          .restricting()
          .perPort();
  static final Setting<Boolean> DUAL_STACK =
      flag("dual-stack", "Gives a Service with two IP families an address of each.")
          .extension()
          .ofHost();
  static final Setting<String> PROVIDER =
      over(
              LoadBalancerKeys.PROVIDER,
              "lb-provider",
              AnnotationTypes.PROVIDER,
              "Octavia's provider. A change waits for `recreate`.")
          .extension()
          .ofHost();
  static final Setting<String> CLASS =
      of("class", ValueType.TEXT, "", "Selects a `[LoadBalancerClass \"name\"]` of cloud.conf.")
          .ofHost();
  static final Setting<String> PORT_ID =
      of(
              "port-id",
              AnnotationTypes.ID,
              "",
              "An existing port to use as the VIP. It overrides `subnet-id` and `network-id`.")
          .ofHost();
  static final Setting<String> SUBNET_ID =
      like(LoadBalancerKeys.SUBNET_ID, AnnotationTypes.ID)
          .with(Precedence.CLASS_UNLESS_INTERNAL)
          .ofHost();
  static final Setting<String> NETWORK_ID =
      like(LoadBalancerKeys.NETWORK_ID, AnnotationTypes.ID)
          .with(Precedence.CLASS_UNLESS_INTERNAL)
          .ofHost();
  static final Setting<String> MEMBER_SUBNET_ID =
      like(LoadBalancerKeys.MEMBER_SUBNET_ID, AnnotationTypes.ID);
  static final Setting<String> FLOATING_NETWORK_ID =
      like(LoadBalancerKeys.FLOATING_NETWORK_ID, AnnotationTypes.ID)
          .with(Precedence.CLASS)
          .blankedByEmpty()
          .ofHost();
  static final Setting<String> FLOATING_SUBNET_ID =
      like(LoadBalancerKeys.FLOATING_SUBNET_ID, AnnotationTypes.ID).with(Precedence.CLASS).ofHost();
  static final Setting<String> FLOATING_SUBNET =
      like(LoadBalancerKeys.FLOATING_SUBNET, ValueType.TEXT).with(Precedence.CLASS).ofHost();
  static final Setting<String> FLOATING_SUBNET_TAGS =
      like(LoadBalancerKeys.FLOATING_SUBNET_TAGS, ValueType.TEXT).with(Precedence.CLASS).ofHost();
  static final Setting<String> FLOATING_IP =
      own(
              "floating-ip",
              AnnotationTypes.IPV4_ADDRESS,
              "",
              "The floating IP to use. A Service that has another is moved to it.")
          .ofHost();
  static final Setting<Boolean> KEEP_FLOATING_IP =
      flag("keep-floatingip", "Never deletes the floating IP. A malformed value keeps it too.");
  static final Setting<Boolean> DELETION_PROTECTION =
      flag(
              "deletion-protection",
              "Leaves the load balancer and its address, without listeners, when the Service goes. A malformed value does too.")
          .extension();
  static final Setting<String> METHOD =
      like(LoadBalancerKeys.METHOD, AnnotationTypes.METHOD).perPort();
  static final Setting<Proxy> PROXY_PROTOCOL =
      of(
              "proxy-protocol",
              AnnotationTypes.PROXY,
              Proxy.OFF,
              "Speaks the PROXY protocol to the Nodes on TCP ports. `true` is `v1`.")
          .perPort();
  static final Setting<Boolean> FORWARDED_FOR =
      flag(
              "x-forwarded-for",
              "Treats TCP ports as HTTP, and adds `X-Forwarded-For`. Not with `proxy-protocol`.")
          .perPort();
  static final Setting<Boolean> FORWARDED_PORT =
      switchForPort(
          "x-forwarded-port",
          "Treats TCP ports as HTTP, and adds `X-Forwarded-Port`. Not with `proxy-protocol`.");
  static final Setting<Boolean> FORWARDED_PROTO =
      switchForPort("x-forwarded-proto", "Treats TCP ports as HTTP, and adds `X-Forwarded-Proto`.");
  static final Setting<String> TLS_REF =
      over(
              LoadBalancerKeys.TLS_REF,
              "default-tls-container-ref",
              ValueType.TEXT,
              "Terminates TLS on TCP ports with this Barbican container or secret.")
          .blankedByEmpty()
          .perPort();
  static final Setting<List<String>> TLS_SECRETS =
      own(
              "tls-secrets",
              AnnotationTypes.SECRETS,
              List.of(),
              "Terminates TLS on TCP ports with these Secrets of the Service's namespace: the first by default, and the others by SNI. That needs `tls-secrets = true`.")
          .perPortOfNamespace();

  static final Setting<String> CLIENT_CA_SECRET =
      own(
              "client-ca-secret",
              AnnotationTypes.SECRET,
              "",
              "Requires client certificates, signed by an authority in this Secret's `ca.crt`.")
          .perPortOfNamespace();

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
          "A secret with the PEM certificate that must have signed the pods'. Theirs must also bear the name that clients ask for, since SNI is passed on. Without it, `backend-tls` accepts any.");
  static final Setting<String> BACKEND_CA_SECRET =
      own(
              "backend-ca-secret",
              AnnotationTypes.SECRET,
              "",
              "As `backend-ca-ref`, from this Secret's `ca.crt`.")
          .perPortOfNamespace();

  static final Setting<Integer> CONNECTION_LIMIT =
      of(
              "connection-limit",
              AnnotationTypes.integerFrom(-1),
              -1,
              "The most connections per listener. -1 and 0 mean the cloud's default, which is 50,000 unless its operator has changed it.")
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
      over(
              LoadBalancerKeys.CREATE_MONITOR,
              "enable-health-monitor",
              ValueType.ANNOTATION_BOOLEAN,
              LoadBalancerKeys.CREATE_MONITOR.help())
          .perPort();
  static final Setting<String> MONITOR_TYPE =
      forPort(
          "health-monitor-type",
          AnnotationTypes.MONITOR_TYPE,
          "",
          "Turns the monitor on, and says how it probes the node port. Without a suffix, only on the ports of its protocol. Without `backend-tls`, `TLS-HELLO` only connects.");
  static final Setting<String> MONITOR_PORT =
      forPort(
          "health-monitor-port",
          AnnotationTypes.PORT,
          "",
          "Turns the monitor on, and has it probe another TCP port of the Service, which then gets no listener. Not on ovn.");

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
  static final Setting<Integer> MONITOR_DELAY =
      seconds(LoadBalancerKeys.MONITOR_DELAY, "Seconds between probes.");
  static final Setting<Integer> MONITOR_TIMEOUT =
      seconds(LoadBalancerKeys.MONITOR_TIMEOUT, "Seconds that a probe may take.");
  static final Setting<Integer> MONITOR_RETRIES = probes(LoadBalancerKeys.MONITOR_RETRIES);
  static final Setting<Integer> MONITOR_RETRIES_DOWN =
      probes(LoadBalancerKeys.MONITOR_RETRIES_DOWN);
  static final Setting<String> FLAVOR_ID =
      like(LoadBalancerKeys.FLAVOR_ID, AnnotationTypes.ID).blankedByEmpty().ofHost();
  static final Setting<String> ZONE =
      like(LoadBalancerKeys.ZONE, ValueType.TEXT).blankedByEmpty().ofHost();
  static final Setting<Members.Source> MEMBERS =
      own(
          "members",
          AnnotationTypes.MEMBERS,
          Members.Source.NODES,
          "With `pods`, traffic goes straight to the Service's pods. That needs `pod-members = true`.");
  static final Setting<NodeSelector> NODE_SELECTOR =
      like(LoadBalancerKeys.NODE_SELECTOR, NodeSelector.TYPE).blankedByEmpty().perPort();
  static final Setting<String> HOSTNAME =
      of("hostname", AnnotationTypes.HOSTNAME, "", "Publishes this name instead of the address.");
  static final Setting<String> IP_MODE =
      own(
          "ip-mode",
          AnnotationTypes.IP_MODE,
          "",
          "With `VIP`, kube-proxy takes pods' calls to the address round the load balancer; with `Proxy` it does not. If unset, `Proxy` where the load balancer changes the bytes.");

  static final Setting<List<String>> LOAD_BALANCER_TAGS =
      of(
              "load-balancer-tags",
              AnnotationTypes.TAGS,
              List.of(),
              "Tags for the load balancer, if the Service owns it.")
          .ofHost();
  static final Setting<List<String>> LISTENER_TAGS =
      of("listener-tags", AnnotationTypes.TAGS, List.of(), "Tags for the listeners.").perPort();
  static final Setting<List<String>> POOL_TAGS =
      of("pool-tags", AnnotationTypes.TAGS, List.of(), "Tags for the pools.").perPort();
  static final Setting<String> GROUP =
      own(
          "group",
          AnnotationTypes.GROUP,
          "",
          "Services with the same group share one load balancer. It overrides `load-balancer-id`.");
  static final Setting<List<String>> SHARE_WITH =
      own(
          "share-with",
          AnnotationTypes.NAMESPACES,
          List.of(),
          "The other namespaces that may join this Service's load balancer, or take over its address.");
  static final Setting<String> LOAD_BALANCER_ID =
      of(
          StateAnnotation.LOAD_BALANCER_ID.annotation(),
          AnnotationTypes.ID,
          "",
          "A load balancer to share. The controller also writes the one in use here.");
  static final Setting<String> ADOPT =
      own(
          "adopt",
          AnnotationTypes.ID,
          "",
          "Takes over the load balancer with this ID, as after a [restore](../guides/restore.md). It must have the Service's name and be abandoned or marked by the operator, or have been left by `deletion-protection`.");
  static final Setting<String> RECREATE =
      own(
          "recreate",
          ValueType.TEXT,
          "",
          "Set it to the load balancer's ID to rebuild that on the same address: with a floating IP, [without a gap](../guides/upgrade.md). Set it to a published address that was lost to let the Service take a new one.");
  static final Setting<String> REGION =
      own(
          "region",
          ValueType.TEXT,
          "",
          "The [region](../regions.md) of the load balancer, if not that of `[Global]`. Changing it waits for `recreate`.");
  static final Setting<Mode> MODE =
      own(
          "mode",
          AnnotationTypes.MODE,
          Mode.REPAIR,
          "What the controller may change for this Service. The stricter of this and `[Global] mode` applies, and a malformed value means `paused`.");

  private Annotations() {}

  private static <T> Setting<T> of(String name, ValueType<T> type, T fallback, String help) {
    var setting = new Setting<>(name, type, fallback, help);
    DECLARED.add(setting);
    return setting;
  }

  private static <T> Setting<T> own(String name, ValueType<T> type, T fallback, String help) {
    return of(name, type, fallback, help).extension();
  }

  private static Setting<Boolean> flag(String name, String help) {
    return of(name, ValueType.ANNOTATION_BOOLEAN, false, help);
  }

  private static <T> Setting<T> over(
      ConfigKey<T> key, String name, ValueType<T> type, String help) {
    return of(name, type, key.fallback(), help).backedBy(key, value -> value);
  }

  /** An annotation with the name and the meaning of its key. */
  private static <T> Setting<T> like(ConfigKey<T> key, ValueType<T> type) {
    return over(key, key.name(), type, key.help());
  }

  private static <T> Setting<T> forPort(String name, ValueType<T> type, T fallback, String help) {
    return own(name, type, fallback, help).perPort();
  }

  private static Setting<Boolean> switchForPort(String name, String help) {
    return forPort(name, ValueType.ANNOTATION_BOOLEAN, false, help);
  }

  private static Setting<Integer> milliseconds(String name, int fallback, String what) {
    return of(
            name,
            AnnotationTypes.integerFrom(0),
            fallback,
            what
                + ", in milliseconds."
                + (fallback == 0 ? "" : " 0 means the cloud's default, not no limit."))
        .perPort();
  }

  private static Setting<Integer> seconds(ConfigKey<Duration> key, String help) {
    Function<Duration, Integer> whole = time -> (int) Math.min(time.toSeconds(), Integer.MAX_VALUE);
    var type = AnnotationTypes.integerFrom(0);
    return of("health-" + key.name(), type, whole.apply(key.fallback()), help)
        .backedBy(key, whole)
        .perPort();
  }

  private static Setting<Integer> probes(ConfigKey<Integer> key) {
    return over(key, "health-" + key.name(), AnnotationTypes.integerFrom(1), key.help()).perPort();
  }
}
