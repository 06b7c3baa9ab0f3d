package occm.octavia.faults;

import static occm.core.model.ServicePort.Protocol.TCP;
import static occm.core.model.ServicePort.Protocol.UDP;

import java.util.List;
import occm.core.rig.ServiceDraft;
import occm.octavia.faults.check.Offer;

/** What a user can change on a Service. Each has the positions 0, which is its default, 1 and 2. */
enum Knob {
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
  UNKNOWN_CLASS,
  TYPE;

  /** Each Service has ports of its own, but for 443. */
  static int firstPort(String service) {
    return 80 + 100 * Histories.SERVICES.indexOf(service);
  }

  boolean isOfferedBy(Offer offer) {
    return (this != HANDLING || offer.provider() == Offer.Provider.AMPHORA)
        && (this != METHOD || !offer.isOvn());
  }

  ServiceDraft turn(ServiceDraft draft, String service, int position) {
    int port = firstPort(service);
    return switch (this) {
      case PORTS ->
          switch (position) {
            case 0 -> draft.tcp(port);
            case 1 -> draft.tcp(port).port(UDP, port + 1);
            default -> draft.tcp().port(TCP, 443, 30_002 + port).port(TCP, port);
          };
      case NODE_PORTS -> draft.tcp().port(TCP, port, 30_000 + port + 500 * position);
      case RANGES ->
          switch (position) {
            case 0 -> draft.from();
            case 1 -> draft.from("192.0.2.0/24");
            default -> draft.from("192.0.2.0/24", "198.51.100.0/24");
          };
      case INTERNAL -> annotate(draft, ServiceDraft.INTERNAL, position, "true", "True");
      case HANDLING ->
          annotate(
              annotate(draft, "proxy-protocol", position, "v2", ""),
              "x-forwarded-for",
              position,
              "",
              "true");
      case AFFINITY -> draft.affinity(position > 0);
      case LOCAL -> draft.local(position > 0);
      case MONITOR ->
          annotate(
              annotate(draft, "enable-health-monitor", position, "true", "false"),
              "health-monitor-delay",
              position,
              "9",
              "");
      case CONNECTION_LIMIT -> annotate(draft, "connection-limit", position, "100", "200");
      case METHOD -> annotate(draft, "lb-method", position, "LEAST_CONNECTIONS", "SOURCE_IP");
      case SELECTOR -> annotate(draft, "node-selector", position, "edge=true", "");
      case KEEP -> annotate(draft, "keep-floatingip", position, "true", "false");
      case HOSTNAME -> annotate(draft, "hostname", position, service + ".example.com", "");
      case TAGS ->
          annotate(
              annotate(draft, "load-balancer-tags", position, "red", "blue"),
              "listener-tags",
              position,
              "red",
              "");
      case UNKNOWN_CLASS -> annotate(draft, "class", position, "missing", "");
      case TYPE -> draft.type(position == 1 ? "ClusterIP" : "LoadBalancer");
    };
  }

  private static ServiceDraft annotate(
      ServiceDraft draft, String name, int position, String first, String second) {
    var value = List.of("", first, second).get(position);
    return value.isEmpty() ? draft.without(name) : draft.with(name, value);
  }
}
