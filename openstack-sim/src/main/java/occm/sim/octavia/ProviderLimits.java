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
      case BALANCER ->
          fields.hasNonNull("flavor_id") || fields.hasNonNull("availability_zone")
              ? "OVN provider does not support flavors or availability zones"
              : "";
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
          Set.of("TCP", "UDP-CONNECT", "SCTP").contains(text(fields, "type"))
              ? ""
              : "OVN provider does not support " + text(fields, "type") + " health monitor type";
    };
  }
}
