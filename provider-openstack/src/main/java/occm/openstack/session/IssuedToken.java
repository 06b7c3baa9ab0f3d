package occm.openstack.session;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.openstack.access.Secret;
import occm.openstack.config.EndpointInterface;
import occm.openstack.transport.Transport.Response;
import tools.jackson.databind.JsonNode;

/**
 * A token, as read from Keystone's answer. Its lifetime does not depend on our clock being right.
 */
record IssuedToken(Secret token, Login login, Optional<Instant> issuedAt, Duration lifetime) {
  private static final Duration USUAL_LIFETIME = Duration.ofHours(1);

  static IssuedToken fromV3(Response response) {
    var token = Json.treeOrMissing(response.body()).path("token");
    var endpoints = new ArrayList<Catalog.Endpoint>();
    for (var service : token.path("catalog")) {
      for (var endpoint : service.path("endpoints")) {
        endpoints.add(endpoint(service, endpoint, text(endpoint, "interface"), "url"));
      }
    }
    var login = login(token.path("user"), token.path("project"), token.path("roles"), endpoints);
    return new IssuedToken(
        new Secret(response.header("X-Subject-Token")),
        login,
        time(token, "issued_at"),
        lifetime(token, "expires_at"));
  }

  static IssuedToken fromV2(Response response) {
    var access = Json.treeOrMissing(response.body()).path("access");
    var endpoints = new ArrayList<Catalog.Endpoint>();
    for (var service : access.path("serviceCatalog")) {
      for (var endpoint : service.path("endpoints")) {
        Stream.of(EndpointInterface.values())
            .filter(via -> endpoint.has(via + "URL"))
            .forEach(
                via -> endpoints.add(endpoint(service, endpoint, via.toString(), via + "URL")));
      }
    }
    var token = access.path("token");
    var login =
        login(
            access.path("user"),
            token.path("tenant"),
            access.path("user").path("roles"),
            endpoints);
    return new IssuedToken(
        new Secret(text(token, "id")), login, time(token, "issued_at"), lifetime(token, "expires"));
  }

  private static Login login(
      JsonNode user, JsonNode project, JsonNode roles, List<Catalog.Endpoint> endpoints) {
    return new Login(
        text(user, "id"),
        text(user, "name"),
        text(project, "id"),
        text(project, "name"),
        roles.valueStream().map(role -> text(role, "name")).toList(),
        new Catalog(List.copyOf(endpoints)));
  }

  private static Catalog.Endpoint endpoint(
      JsonNode service, JsonNode endpoint, String via, String urlField) {
    var regionId = text(endpoint, "region_id");
    var region = text(endpoint, "region");
    return new Catalog.Endpoint(
        text(service, "type"),
        via,
        region.isEmpty() ? regionId : region,
        regionId,
        text(endpoint, urlField));
  }

  private static Duration lifetime(JsonNode token, String expiryField) {
    return time(token, "issued_at")
        .flatMap(from -> time(token, expiryField).map(to -> Duration.between(from, to)))
        .orElse(USUAL_LIFETIME);
  }

  private static Optional<Instant> time(JsonNode token, String field) {
    try {
      return Optional.of(OffsetDateTime.parse(text(token, field)).toInstant());
    } catch (DateTimeParseException _) {
      return Optional.empty();
    }
  }

  private static String text(JsonNode node, String field) {
    return Json.text(node.path(field));
  }
}
