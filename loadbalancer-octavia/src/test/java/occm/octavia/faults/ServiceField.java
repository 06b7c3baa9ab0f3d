package occm.octavia.faults;

import static occm.core.model.ServicePort.Protocol.TCP;
import static occm.core.model.ServicePort.Protocol.UDP;

import java.util.List;
import occm.core.rig.ServiceDraft;
import occm.octavia.faults.check.DesiredService;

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
  MODE;

  /** Each Service has ports of its own, but for 443. */
  static int firstPort(String service) {
    return 80 + 100 * Histories.SERVICES.indexOf(service);
  }

  ServiceDraft set(Environment env, ServiceDraft draft, String service, int variant) {
    int port = firstPort(service);
    boolean ipv6 = new DesiredService(env.kube.get(service)).isIpv6();
    return switch (this) {
      case PORTS ->
          switch (variant) {
            case 0 -> draft.tcp(port);
            case 1 -> draft.tcp(port).port(UDP, port + 1);
            default -> draft.tcp().port(TCP, 443, 30_002 + port).port(TCP, port);
          };
      case NODE_PORTS -> draft.tcp().port(TCP, port, 30_000 + port + 500 * variant);
      case RANGES ->
          switch (variant) {
            case 0 -> draft.from();
            case 1 -> draft.from(ipv6 ? "2001:db8::/32" : "192.0.2.0/24");
            default -> draft.from("192.0.2.0/24", ipv6 ? "2001:db8::/32" : "198.51.100.0/24");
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
