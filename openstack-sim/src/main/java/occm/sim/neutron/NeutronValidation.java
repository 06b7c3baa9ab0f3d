package occm.sim.neutron;

import java.util.Map;
import occm.sim.model.Settings;
import occm.sim.rest.ApiError;
import occm.sim.rest.Schema;
import tools.jackson.databind.JsonNode;

/** Neutron's error messages, and the fields that belong to its extensions. */
record NeutronValidation(Settings settings) implements Schema.Validation {
  static final Map<String, String> EXTENSION_BY_FIELD =
      Map.of(
          "routes",
          "extraroute",
          "allowed_address_pairs",
          "allowed-address-pairs",
          "port_security_enabled",
          "port-security",
          "security_groups",
          "security-group",
          "stateful",
          "stateful-security-group",
          "trunk_details",
          "trunk-details",
          "revision_number",
          "standard-attr-revisions",
          "tags",
          "standard-attr-tag");

  static ApiError badRequest(String resource, String why) {
    return new ApiError(400, "BadRequest", "Bad " + resource + " request: " + why + ".");
  }

  static ApiError invalidInput(String why) {
    return new ApiError(400, "InvalidInput", "Invalid input for operation: " + why + ".");
  }

  static ApiError forbidden(String rule) {
    return new ApiError(403, "PolicyNotAuthorized", rule + " is disallowed by policy");
  }

  void require(String extension) {
    if (!settings.extension(extension)) {
      throw new ApiError(404, "The resource could not be found.");
    }
  }

  @Override
  public ApiError unknown(String field) {
    return new ApiError(
        400,
        field.equals("tags") && knows(field)
            ? "Attribute 'tags' not allowed in POST"
            : "Unrecognized attribute(s) '" + field + "'");
  }

  @Override
  public ApiError readOnly(String field) {
    return new ApiError(400, "Cannot update read-only attribute " + field);
  }

  @Override
  public ApiError missing(String field) {
    return new ApiError(
        400, "Failed to parse request. Required attribute '" + field + "' not specified");
  }

  @Override
  public ApiError invalid(String field, JsonNode value) {
    return new ApiError(
        400, "Invalid input for " + field + ". Reason: " + value + " is not valid.");
  }

  @Override
  public boolean knows(String field) {
    var extension = EXTENSION_BY_FIELD.get(field);
    return extension == null || settings.extension(extension);
  }

  @Override
  public boolean acceptsNullFor(JsonNode fallback) {
    return fallback.isNull() || fallback.isArray();
  }
}
