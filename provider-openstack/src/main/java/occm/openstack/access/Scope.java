package occm.openstack.access;

/** What the token is asked for. */
public sealed interface Scope {
  record Project(Named project) implements Scope {}

  record Trust(String id) implements Scope {}

  /** The project of the application credential, or the user's default one. */
  record Implied() implements Scope {}
}
