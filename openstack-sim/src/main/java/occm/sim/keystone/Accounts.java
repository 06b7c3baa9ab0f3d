package occm.sim.keystone;

import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import occm.sim.model.CloudContext;
import occm.sim.rest.ApiError;
import org.jspecify.annotations.Nullable;

/** Keystone's projects, users, credentials and tokens. Thread-safe. */
public final class Accounts {
  public record Domain(String id, String name) {
    public static final Domain DEFAULT = new Domain("default", "Default");
  }

  public record Project(String id, String name, Domain domain) {}

  public record User(String id, String name, Domain domain) {}

  record ApplicationCredential(String id, String name, String secret, User user, Project project) {}

  record Trust(String id, User trustor, User trustee, Project project) {}

  /**
   * {@code source} is the ID of the user, credential or trust whose change or deletion revokes the
   * token.
   */
  record Token(User user, @Nullable Project project, String source, Instant expires) {}

  private record Grant(User user, Project project) {}

  final Map<String, Project> projects = new LinkedHashMap<>();
  final Map<String, User> users = new LinkedHashMap<>();
  final Map<String, String> passwords = new HashMap<>();
  final Map<String, ApplicationCredential> credentials = new LinkedHashMap<>();
  final Map<String, Trust> trusts = new HashMap<>();
  final Map<String, Token> tokens = new HashMap<>();
  private final Map<Grant, Boolean> adminByGrant = new HashMap<>();
  private final CloudContext context;

  public Accounts(CloudContext context) {
    this.context = context;
  }

  public Project addProject(String name, Domain domain) {
    return context.get(
        () -> {
          var project = new Project(context.newHexId(), name, domain);
          projects.put(project.id(), project);
          return project;
        });
  }

  public User addUser(String name, Domain domain, String password) {
    return context.get(
        () -> {
          var user = new User(context.newHexId(), name, domain);
          users.put(user.id(), user);
          passwords.put(user.id(), password);
          return user;
        });
  }

  /** Makes the user a member of the project, or an administrator who also sees other projects. */
  public void grant(String userId, String projectId, boolean admin) {
    context.run(
        () -> adminByGrant.put(new Grant(find(users, userId), find(projects, projectId)), admin));
  }

  /** Also revokes the tokens that the old password gave. */
  public void setPassword(String userId, String password) {
    context.run(
        () -> {
          passwords.put(find(users, userId).id(), password);
          revoke(userId);
        });
  }

  /** Returns the new credential's ID. */
  public String addApplicationCredential(
      String userId, String projectId, String name, String secret) {
    return context.get(
        () -> {
          var id = context.newHexId();
          credentials.put(
              id,
              new ApplicationCredential(
                  id, name, secret, find(users, userId), find(projects, projectId)));
          return id;
        });
  }

  /** Also revokes its tokens. */
  public void deleteApplicationCredential(String id) {
    context.run(
        () -> {
          credentials.remove(find(credentials, id).id());
          revoke(id);
        });
  }

  /** Returns the new trust's ID. The trustee acts as the trustor. */
  public String addTrust(String trustorId, String trusteeId, String projectId) {
    return context.get(
        () -> {
          var id = context.newHexId();
          trusts.put(
              id,
              new Trust(
                  id, find(users, trustorId), find(users, trusteeId), find(projects, projectId)));
          return id;
        });
  }

  public void revokeTokens() {
    context.run(tokens::clear);
  }

  void revoke(String source) {
    tokens.values().removeIf(token -> token.source().equals(source));
  }

  Token valid(String tokenId) {
    var token = tokens.get(tokenId);
    if (token == null || !context.now().isBefore(token.expires())) {
      throw ApiError.unauthorized();
    }
    return token;
  }

  boolean isMember(User user, Project project) {
    return adminByGrant.containsKey(new Grant(user, project));
  }

  boolean isAdmin(User user, Project project) {
    return adminByGrant.getOrDefault(new Grant(user, project), false);
  }

  private static <T> T find(Map<String, T> table, String id) {
    var found = table.get(id);
    if (found == null) {
      throw new IllegalArgumentException("Keystone has nothing of that kind with the ID " + id);
    }
    return found;
  }
}
