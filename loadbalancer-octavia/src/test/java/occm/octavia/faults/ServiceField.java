package occm.octavia.faults;

import static occm.core.model.ServicePort.Protocol.TCP;
import static occm.core.model.ServicePort.Protocol.UDP;

import java.util.List;
import occm.core.net.IpFamily;
import occm.core.rig.ServiceDraft;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.Setup;

/** What a user can change on a Service. Each has three variants, of which 0 is the default. */
enum ServiceField {
  PORTS,
  NODE_PORTS,
  RANGES,
  INTERNAL,
  HANDLING,
  AFFINITY,
  LOCAL,
  MONITOR,
  CONNECTION_LIMIT,
  METHOD,
  SELECTOR,
  KEEP,
  HOSTNAME,
  TAGS,
  TYPE,
  UNKNOWN_CLASS,
  /** A new PKCS12 secret, or a PEM one, which Octavia refuses. */
  TLS,
  /** A new flavor, or one that does not exist. */
  FLAVOR,
  MODE,
  /** HTTP and a limit on the first port, or PROXY on the port {@code https}, which it may lack. */
  PORT_HANDLING,
  /** Source ranges for the first port, or for 443, which it may lack. */
  PORT_RANGES,
  /** A suffix that names no port, or two that give one port different values. */
  BAD_SUFFIX,
  /** TLS versions and an SNI certificate, or TLS to the backend. Each also turns on TLS. */
  TLS_OPTIONS,
  HEADERS,
  PROBE,
  /** Both families, with or without the annotation. */
  DUAL_STACK,
  /** The provider that cloud.conf does not name, or one that does not exist. */
  PROVIDER,
  PROTECTION,
  /** Pods, of which two are started, or Nodes by name. */
  MEMBERS;

  /** Each Service has ports of its own, but for 443. */
  static int firstPort(String service) {
    return 80 + 100 * Histories.ALL_SERVICES.indexOf(service);
  }

  boolean appliesTo(Setup setup) {
    return switch (this) {
      // A flavor would choose the provider, which the checks do not foresee.
      case FLAVOR -> setup.provider() != Setup.Provider.DEFAULT_OVN;
      case DUAL_STACK -> setup.has(Setup.Option.DUAL_STACK);
      // The ovn provider came later than this Octavia.
      case PROVIDER -> setup.provider() != Setup.Provider.OLD_AMPHORA;
      case MEMBERS -> setup.has(Setup.Option.POD_MEMBERS);
      default -> true;
    };
  }

  ServiceDraft set(Environment env, ServiceDraft draft, String service, int variant) {
    int port = firstPort(service);
    var desired = new DesiredService(env.kube.get(service));
    boolean ipv6 = desired.isIpv6();
    var ownRange = ipv6 ? "2001:db8:1::/48" : "100.64.0.0/24";
    return switch (this) {
      case PORTS ->
          switch (variant) {
            case 0 -> draft.tcp(port);
            case 1 -> draft.tcp(port).port(UDP, port + 1).portNames("main", "udp");
            default ->
                draft
                    .tcp()
                    .port(TCP, 443, 30_002 + port)
                    .port(TCP, port)
                    .portNames("https", "main");
          };
      case NODE_PORTS -> draft.tcp().port(TCP, port, 30_000 + port + 500 * variant);
      case RANGES ->
          switch (variant) {
            case 0 -> draft.from();
            case 1 -> draft.from(ipv6 ? "2001:db8::/32" : "192.0.2.0/24");
            default ->
                draft.from(
                    "192.0.2.0/24",
                    desired.service().spec().families().contains(IpFamily.IPV6)
                        ? "2001:db8::/32"
                        : "198.51.100.0/24");
          };
      case INTERNAL -> annotate(draft, ServiceDraft.INTERNAL, variant, "true", "True");
      case HANDLING ->
          annotate(
              annotate(draft, "proxy-protocol", variant, "v2", ""),
              "x-forwarded-for",
              variant,
              "",
              "true");
      case AFFINITY -> draft.affinity(variant > 0);
      case LOCAL -> draft.local(variant > 0);
      case MONITOR ->
          annotate(
              annotate(draft, "enable-health-monitor", variant, "true", "false"),
              "health-monitor-delay",
              variant,
              "9",
              "");
      case CONNECTION_LIMIT -> annotate(draft, "connection-limit", variant, "100", "200");
      case METHOD -> annotate(draft, "lb-method", variant, "LEAST_CONNECTIONS", "SOURCE_IP");
      case SELECTOR -> annotate(draft, "node-selector", variant, "edge=true", "");
      case KEEP -> annotate(draft, "keep-floatingip", variant, "true", "false");
      case HOSTNAME -> annotate(draft, "hostname", variant, service + ".example.com", "");
      case TAGS ->
          annotate(
              annotate(draft, "load-balancer-tags", variant, "red", "blue"),
              "listener-tags",
              variant,
              "red",
              "");
      case UNKNOWN_CLASS -> annotate(draft, "class", variant, "missing", "");
      case TLS ->
          variant == 0
              ? draft.without(DesiredService.CERTIFICATE)
              : draft.with(DesiredService.CERTIFICATE, newCertificate(env, variant == 2));
      case FLAVOR ->
          annotate(
              draft,
              "flavor-id",
              variant,
              variant == 1 ? env.cloud.loadBalancers().addFlavor("at-" + env.time.elapsed()) : "",
              DesiredService.UNKNOWN_FLAVOR);
      case MODE -> annotate(draft, "mode", variant, "paused", "report");
      case PORT_HANDLING -> {
        annotate(draft, "x-forwarded-for." + port, variant, "true", "");
        annotate(draft, "connection-limit." + port, variant, "50", "");
        yield annotate(draft, "proxy-protocol.https", variant, "", "v2");
      }
      case PORT_RANGES -> {
        annotate(draft, DesiredService.RANGES + "." + port, variant, ownRange, "");
        yield annotate(draft, DesiredService.RANGES + ".443", variant, "", ownRange);
      }
      case BAD_SUFFIX -> {
        annotate(draft, "timeout-client-data.9", variant, "1000", "");
        annotate(draft, "timeout-client-data.443", variant, "", "1000");
        yield annotate(draft, "timeout-client-data.https", variant, "", "2000");
      }
      case TLS_OPTIONS -> {
        if (variant > 0 && desired.annotation(DesiredService.CERTIFICATE).isEmpty()) {
          TLS.set(env, draft, service, 1);
        }
        annotate(draft, "tls-versions", variant, DesiredService.TLS_VERSION, "");
        annotate(
            draft, DesiredService.SNI, variant, variant == 1 ? newCertificate(env, false) : "", "");
        yield annotate(draft, "backend-tls", variant, "", "true");
      }
      case HEADERS -> {
        annotate(draft, "x-forwarded-port", variant, "true", "");
        yield annotate(draft, "x-forwarded-proto", variant, "true", "true");
      }
      case PROBE -> {
        annotate(draft, "health-monitor-url-path", variant, "/ready", "");
        annotate(draft, "health-monitor-type", variant, "", "HTTPS");
        yield annotate(draft, "health-monitor-expected-codes", variant, "", "200-299");
      }
      case DUAL_STACK -> {
        var families =
            ipv6 ? List.of(IpFamily.IPV6, IpFamily.IPV4) : List.of(IpFamily.IPV4, IpFamily.IPV6);
        draft.families(families.stream().limit(variant == 0 ? 1 : 2).toArray(IpFamily[]::new));
        yield annotate(draft, "dual-stack", variant, "true", "");
      }
      case PROVIDER ->
          annotate(
              draft,
              "lb-provider",
              variant,
              env.setup.isOvn() ? "amphora" : "ovn",
              DesiredService.UNKNOWN_PROVIDER);
      case PROTECTION -> annotate(draft, "deletion-protection", variant, "true", "false");
      case MEMBERS -> {
        if (env.kube.podsOf(service).isEmpty()) {
          new PodEvent(service, 0, PodEvent.Change.READY).apply(env);
          new PodEvent(service, 1, PodEvent.Change.READY).apply(env);
        }
        yield annotate(draft, "members", variant, "pods", "nodes");
      }
      case TYPE -> draft.type(variant == 1 ? "ClusterIP" : "LoadBalancer");
    };
  }

  private static String newCertificate(Environment env, boolean pem) {
    var reference = pem ? env.cloud.certificates().pem() : env.cloud.certificates().pkcs12();
    if (pem) {
      env.truth.pemCertificates.add(reference);
    }
    return reference;
  }

  private static ServiceDraft annotate(
      ServiceDraft draft, String name, int variant, String first, String second) {
    var value = List.of("", first, second).get(variant);
    return value.isEmpty() ? draft.without(name) : draft.with(name, value);
  }
}
