package occm.openstack.session;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occm.openstack.access.Credentials;
import occm.openstack.access.Identity;
import occm.openstack.access.Identity.ApplicationCredential;
import occm.openstack.access.Identity.NamedApplicationCredential;
import occm.openstack.access.Named;
import occm.openstack.access.Scope;

/** What is sent to Keystone for each way to log in. */
final class LoginBodies {
  private LoginBodies() {}

  static String of(Credentials credentials) {
    var secret = credentials.identity().secret().revealed();
    var auth =
        switch (credentials.identity()) {
          case Identity.Password(var user, _) ->
              v3("password", Map.of("user", with(named(user), "password", secret)));
          case Identity.Token _ -> v3("token", Map.of("id", secret));
          case ApplicationCredential(var id, _) ->
              v3("application_credential", Map.of("id", id, "secret", secret));
          case NamedApplicationCredential(var name, var user, _) ->
              v3(
                  "application_credential",
                  Map.of("name", name, "user", named(user), "secret", secret));
          case Identity.V2Password old -> v2(old);
        };
    var scoped =
        switch (credentials.scope()) {
          case Scope.Project(var project) -> with(auth, "scope", Map.of("project", named(project)));
          case Scope.Trust(var id) ->
              with(auth, "scope", Map.of("OS-TRUST:trust", Map.of("id", id)));
          case Scope.Implied _ -> auth;
        };
    return Json.MAPPER.writeValueAsString(Map.of("auth", scoped));
  }

  private static Map<String, Object> v3(String method, Map<String, Object> proof) {
    return Map.of("identity", Map.of("methods", List.of(method), method, proof));
  }

  private static Map<String, Object> v2(Identity.V2Password identity) {
    var auth =
        new HashMap<String, Object>(
            Map.of("tenantId", identity.tenantId(), "tenantName", identity.tenantName()));
    auth.values().removeIf(""::equals);
    return with(
        auth,
        "passwordCredentials",
        Map.of("username", identity.username(), "password", identity.secret().revealed()));
  }

  private static Map<String, Object> named(Named named) {
    return switch (named) {
      case Named.ById(var id) -> Map.of("id", id);
      case Named.ByName(var name, var domain) ->
          Map.of("name", name, "domain", Map.of(domain.field(), domain.value()));
    };
  }

  private static Map<String, Object> with(Map<String, Object> fields, String name, Object value) {
    var more = new HashMap<>(fields);
    more.put(name, value);
    return more;
  }
}
