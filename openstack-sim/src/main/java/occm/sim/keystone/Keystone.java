package occm.sim.keystone;

import static occm.sim.http.Service.COMPUTE;
import static occm.sim.http.Service.IDENTITY;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import occm.sim.http.Endpoint;
import occm.sim.http.Service;
import occm.sim.model.CloudContext;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The identity API, version 3. */
public final class Keystone {
  private static final DateTimeFormatter MICROSECONDS =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss'.000000Z'").withZone(ZoneOffset.UTC);

  private final CloudContext context;
  private final Accounts accounts;

  public Keystone(CloudContext context, Accounts accounts) {
    this.context = context;
    this.accounts = accounts;
  }

  public static Reply versions(String root, boolean versioned) {
    var version =
        object(
            "id",
            "v3.14",
            "status",
            "stable",
            "updated",
            "2020-04-07T00:00:00Z",
            "links",
            List.of(object("rel", "self", "href", root + "/")),
            "media-types",
            List.of(
                object(
                    "base",
                    "application/json",
                    "type",
                    "application/vnd.openstack.identity-v3+json")));
    return versioned
        ? Reply.ok("version", version)
        : new Reply(300, object("versions", object("values", List.of(version))));
  }

  public Caller caller(String tokenId) {
    var token = accounts.valid(tokenId);
    var project = token.project();
    if (project == null) {
      throw ApiError.unauthorized();
    }
    return new Caller(token.user().id(), project.id(), accounts.isAdmin(token.user(), project));
  }

  public Reply login(String origin, JsonNode body) {
    var token = new Login(accounts, context).authenticate(body.path("auth"));
    var id = "gAAAAA" + context.newHexId() + context.newHexId();
    accounts.tokens.put(id, token);
    var user = token.user();
    var view =
        object(
            "methods",
            body.at("/auth/identity/methods"),
            "user",
            named(user.id(), user.name(), user.domain()),
            "issued_at",
            MICROSECONDS.format(context.now()),
            "expires_at",
            MICROSECONDS.format(token.expires()));
    var project = token.project();
    if (project != null) {
      var roles =
          Stream.of(accounts.isAdmin(user, project) ? "admin" : "member", "load-balancer_member")
              .map(role -> object("id", role, "name", role));
      view.setAll(
          object(
              "project",
              named(project.id(), project.name(), project.domain()),
              "roles",
              roles.toList(),
              "catalog",
              catalog(origin)));
    }
    return new Reply(201, object("token", view), Map.of("X-Subject-Token", id));
  }

  public Reply serve(Invocation call, String origin) {
    return new Routes()
        .on("GET", "auth/catalog", _ -> Reply.ok("catalog", catalog(origin)))
        .on("DELETE", "auth/tokens", this::revoke)
        .on("POST", "users/*/application_credentials", this::addCredential)
        .on("DELETE", "users/*/application_credentials/*", this::deleteCredential)
        .serve(call);
  }

  private Reply revoke(Invocation call) {
    if (accounts.tokens.remove(call.header("X-Subject-Token")) == null) {
      throw new ApiError(404, "Failed to validate token");
    }
    return Reply.empty(204);
  }

  private Reply addCredential(Invocation call) {
    var name = text(call.body().path("application_credential"), "name");
    var secret = context.newHexId();
    var id =
        accounts.addApplicationCredential(
            call.caller().userId(), call.caller().projectId(), name, secret);
    return Reply.created(
        "application_credential", object("id", id, "name", name, "secret", secret));
  }

  private Reply deleteCredential(Invocation call) {
    var credential = accounts.credentials.get(call.segment(3));
    if (credential == null || !credential.user().id().equals(call.caller().userId())) {
      throw new ApiError(404, "Could not find Application Credential: " + call.segment(3) + ".");
    }
    accounts.deleteApplicationCredential(credential.id());
    return Reply.empty(204);
  }

  private static ObjectNode named(String id, String name, Accounts.Domain domain) {
    return object(
        "id", id, "name", name, "domain", object("id", domain.id(), "name", domain.name()));
  }

  private List<ObjectNode> catalog(String origin) {
    return Stream.of(Service.values())
        .filter(context.settings()::inCatalog)
        .map(
            service ->
                object(
                    "id",
                    service.project(),
                    "name",
                    service.project(),
                    "type",
                    service.type(),
                    "endpoints",
                    endpoints(origin, service)))
        .toList();
  }

  private List<ObjectNode> endpoints(String origin, Service service) {
    var endpoints = new ArrayList<ObjectNode>();
    for (var region : context.settings().regions()) {
      for (var facing : List.of("public", "internal", "admin")) {
        var endpoint = new Endpoint(origin, region, facing, service);
        var url =
            service == COMPUTE || service == IDENTITY ? endpoint.versionedUrl() : endpoint.url();
        endpoints.add(
            object(
                "id",
                String.join("-", service.project(), region, facing),
                "interface",
                facing,
                "region",
                region,
                "region_id",
                region,
                "url",
                url));
      }
    }
    return endpoints;
  }
}
