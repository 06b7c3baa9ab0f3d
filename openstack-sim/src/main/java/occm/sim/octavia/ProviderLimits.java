package occm.sim.octavia;

import static occm.sim.rest.Json.text;

import java.util.Set;
import occm.sim.rest.ApiError;
import tools.jackson.databind.JsonNode;

/** What the providers' drivers refuse. */
final class ProviderLimits {
  private static final Set<String> OVN_PROTOCOLS = Set.of("TCP", "UDP", "SCTP");

  private ProviderLimits() {}

  static void check(Kind kind, JsonNode fields, JsonNode balancer) {
    var refusal = text(balancer, "provider").equals("ovn") ? ovnRefusal(kind, fields) : "";
    if (!refusal.isEmpty()) {
      throw unsupported(balancer, refusal);
    }
  }

  /** The amphora driver checks this in a pool's own calls, but not in a single-call create. */
  static void checkAlgorithm(JsonNode pool, JsonNode balancer) {
    if (!text(balancer, "provider").equals("ovn")
        && text(pool, "lb_algorithm").equals("SOURCE_IP_PORT")) {
      throw unsupported(balancer, "Amphora provider does not support SOURCE_IP_PORT algorithm.");
    }
  }

  static void checkZone(JsonNode balancer) {
    if (text(balancer, "provider").equals("ovn") && balancer.hasNonNull("availability_zone")) {
      throw new ApiError(
          501,
          "Provider 'ovn' does not support a requested action: This provider does not support validating availability zones.");
    }
  }

  static ApiError unsupported(JsonNode balancer, String why) {
    return new ApiError(
        501,
        "Provider '"
            + text(balancer, "provider")
            + "' does not support a requested option: "
            + why);
  }

  private static String ovnRefusal(Kind kind, JsonNode fields) {
    if (fields.has("protocol") && !OVN_PROTOCOLS.contains(text(fields, "protocol"))) {
      return "OVN provider does not support " + text(fields, "protocol") + " protocol";
    }
    return switch (kind) {
      case BALANCER -> "";
      case LISTENER ->
          fields.path("allowed_cidrs").isEmpty()
              ? ""
              : "OVN provider does not support allowed_cidrs option";
      case POOL ->
          text(fields, "lb_algorithm").equals("SOURCE_IP_PORT")
              ? ""
              : "OVN provider does not support " + text(fields, "lb_algorithm") + " algorithm";
      case MEMBER ->
          fields.hasNonNull("monitor_port") || fields.hasNonNull("monitor_address")
              ? "OVN Load Balancer does not support different member monitor address or port."
              : "";
      case MONITOR ->
          Set.of("TCP", "UDP-CONNECT").contains(text(fields, "type"))
              ? ""
              : "OVN provider does not support "
                  + text(fields, "type")
                  + " health monitor type. Supported types: UDP-CONNECT, TCP";
    };
  }
}
