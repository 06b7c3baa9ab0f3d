package occm.openstack.access;

/** The credentials of one Keystone authentication method. */
public sealed interface Identity {
  Secret secret();

  record Password(Named user, Secret secret) implements Identity {}

  record Token(Secret secret) implements Identity {}

  record ApplicationCredential(String id, Secret secret) implements Identity {}

  record NamedApplicationCredential(String name, Named user, Secret secret) implements Identity {}

  /** Keystone v2 has no domains, and takes the project along with the user. */
  record V2Password(String username, Secret secret, String tenantId, String tenantName)
      implements Identity {}
}
