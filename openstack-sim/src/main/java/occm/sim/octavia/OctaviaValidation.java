package occm.sim.octavia;

import static occm.sim.rest.Json.text;

import java.util.Map;
import occm.sim.model.Settings;
import occm.sim.rest.ApiError;
import occm.sim.rest.Schema;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Octavia's error messages, and the API version that brought each newer field. */
record OctaviaValidation(Settings settings) implements Schema.Validation {
  private static final Map<String, Integer> SINCE =
      Map.ofEntries(
          Map.entry("timeout_client_data", 1),
          Map.entry("timeout_member_connect", 1),
          Map.entry("timeout_member_data", 1),
          Map.entry("timeout_tcp_inspect", 1),
          Map.entry("backup", 1),
          Map.entry("tags", 5),
          Map.entry("flavor_id", 6),
          Map.entry("tls_enabled", 8),
          Map.entry("ca_tls_container_ref", 8),
          Map.entry("client_ca_tls_container_ref", 8),
          Map.entry("client_authentication", 8),
          Map.entry("tls_ciphers", 15),
          Map.entry("tls_versions", 17),
          Map.entry("alpn_protocols", 20),
          Map.entry("allowed_cidrs", 12),
          Map.entry("availability_zone", 14),
          Map.entry("additional_vips", 26),
          Map.entry("vip_sg_ids", 29));

  static ApiError invalid(String why) {
    return new ApiError(400, "Validation failure: " + why);
  }

  static ApiError notAnOption(String value, String option) {
    return new ApiError(400, value + " is not a valid option for " + option);
  }

  static ApiError forbidden() {
    return new ApiError(403, "Policy does not allow this request to be performed.");
  }

  /** The view without the fields that this API version lacks. */
  ObjectNode known(ObjectNode view) {
    SINCE.forEach(
        (field, since) -> {
          if (since > settings.octaviaMinorVersion()) {
            view.remove(field);
          }
        });
    return view;
  }

  void checkProtocol(JsonNode row) {
    var protocol = text(row, "protocol");
    if (settings.octaviaMinorVersion()
        < Map.of("PROXYV2", 22, "SCTP", 23).getOrDefault(protocol, 0)) {
      throw invalid("protocol", row.path("protocol"));
    }
  }

  @Override
  public ApiError unknown(String field) {
    return new ApiError(400, "Unknown attribute for argument: " + field);
  }

  @Override
  public ApiError readOnly(String field) {
    return unknown(field);
  }

  @Override
  public ApiError missing(String field) {
    return new ApiError(
        400,
        "Invalid input for field/attribute " + field + ". Value: 'None'. Mandatory field missing.");
  }

  @Override
  public ApiError invalid(String field, JsonNode value) {
    return new ApiError(
        400,
        "Invalid input for field/attribute "
            + field
            + ". Value: '"
            + (value.isString() ? value.stringValue() : value)
            + "'. Invalid value.");
  }

  @Override
  public boolean knows(String field) {
    return SINCE.getOrDefault(field, 0) <= settings.octaviaMinorVersion();
  }

  @Override
  public boolean acceptsNullFor(JsonNode fallback) {
    return true;
  }
}
