package occm.sim.keystone;

import static occm.sim.rest.Json.text;

import java.time.Instant;
import java.util.Optional;
import occm.sim.model.CloudContext;
import occm.sim.rest.ApiError;
import tools.jackson.databind.JsonNode;

/** Checks the identity and scope of a login request. */
final class Login {
  private final Accounts accounts;
  private final CloudContext context;

  Login(Accounts accounts, CloudContext context) {
    this.accounts = accounts;
    this.context = context;
  }

  Accounts.Token authenticate(JsonNode auth) {
    var identity = auth.path("identity");
    var method = identity.path("methods").path(0).stringValue("");
    var proof = identity.path(method);
    if (!proof.isObject()) {
      throw expecting(method.isEmpty() ? "methods" : method, "identity");
    }
    var expires = context.now().plus(context.settings().tokenLifetime());
    return switch (method) {
      case "password" -> {
        var user = user(proof.path("user"));
        if (!text(proof.path("user"), "password").equals(accounts.passwords.get(user.id()))) {
          throw ApiError.unauthorized();
        }
        yield scoped(user, auth.path("scope"), user.id(), expires);
      }
      case "token" -> {
        var old = exchanged(text(proof, "id"));
        yield scoped(old.user(), auth.path("scope"), old.source(), old.expires());
      }
      case "application_credential" -> {
        if (auth.hasNonNull("scope")) {
          throw new ApiError(
              401,
              "Error authenticating with application credential: Application credentials cannot request a scope.");
        }
        var credential = credential(proof);
        yield new Accounts.Token(credential.user(), credential.project(), credential.id(), expires);
      }
      default -> throw new ApiError(401, "Attempted to authenticate with an unsupported method.");
    };
  }

  private Accounts.Token exchanged(String id) {
    try {
      return accounts.valid(id);
    } catch (ApiError _) {
      throw new ApiError(404, "Could not recognize Fernet token");
    }
  }

  private Accounts.ApplicationCredential credential(JsonNode proof) {
    var credential =
        proof.has("id")
            ? Optional.ofNullable(accounts.credentials.get(text(proof, "id")))
                .orElseThrow(
                    () ->
                        new ApiError(
                            404,
                            "Could not find Application Credential: " + text(proof, "id") + "."))
            : named(user(proof.path("user")), text(proof, "name"));
    if (!credential.secret().equals(text(proof, "secret"))) {
      throw ApiError.unauthorized();
    }
    return credential;
  }

  private Accounts.ApplicationCredential named(Accounts.User owner, String name) {
    return accounts.credentials.values().stream()
        .filter(each -> each.user().equals(owner) && each.name().equals(name))
        .findFirst()
        .orElseThrow(ApiError::unauthorized);
  }

  private Accounts.Token scoped(
      Accounts.User user, JsonNode scope, String source, Instant expires) {
    if (scope.size() > 1) {
      throw expecting("project, OS-TRUST:trust, domain, system or unscoped", "scope");
    }
    if (scope.has("OS-TRUST:trust")) {
      var trust = accounts.trusts.get(text(scope.path("OS-TRUST:trust"), "id"));
      if (trust == null) {
        throw ApiError.unauthorized();
      }
      if (!trust.trustee().equals(user)) {
        throw new ApiError(403, "You are not authorized to perform the requested action.");
      }
      return new Accounts.Token(trust.trustor(), trust.project(), trust.id(), expires);
    }
    if (scope.has("project")) {
      var asked = scope.path("project");
      requireDomainWithName(asked, "project");
      var project =
          accounts.projects.values().stream()
              .filter(
                  each ->
                      identifies(asked, each.id(), each.name(), each.domain())
                          && accounts.isMember(user, each))
              .findFirst()
              .orElseThrow(ApiError::unauthorized);
      return new Accounts.Token(user, project, source, expires);
    }
    if (!scope.isEmpty()) {
      // No simulated user has a role on a domain or on the system.
      throw ApiError.unauthorized();
    }
    return new Accounts.Token(user, null, source, expires);
  }

  private Accounts.User user(JsonNode asked) {
    requireDomainWithName(asked, "user");
    return accounts.users.values().stream()
        .filter(each -> identifies(asked, each.id(), each.name(), each.domain()))
        .findFirst()
        .orElseThrow(ApiError::unauthorized);
  }

  private static void requireDomainWithName(JsonNode asked, String kind) {
    if (!asked.has("id") && !asked.has("name")) {
      throw expecting("id or name", kind);
    }
    if (asked.has("name") && asked.path("domain").isEmpty()) {
      throw expecting("domain", kind);
    }
  }

  /** Keystone goes by the name when it gets both a name and an ID. */
  private static boolean identifies(
      JsonNode asked, String id, String name, Accounts.Domain domain) {
    if (!asked.has("name")) {
      return text(asked, "id").equals(id);
    }
    var in = asked.path("domain");
    return text(asked, "name").equalsIgnoreCase(name)
        && (in.has("name")
            ? text(in, "name").equalsIgnoreCase(domain.name())
            : text(in, "id").equals(domain.id()));
  }

  private static ApiError expecting(String what, String where) {
    return new ApiError(
        400,
        "Expecting to find %s in %s. The server could not comply with the request since it is either malformed or otherwise incorrect. The client is assumed to be in error."
            .formatted(what, where));
  }
}
