package occm.openstack.access;

/** A user or a project, identified to Keystone by ID or by name and domain. */
public sealed interface Named {
  record ById(String id) implements Named {}

  record ByName(String name, Domain domain) implements Named {}

  /** The field is {@code id} or {@code name}. */
  record Domain(String field, String value) {}
}
