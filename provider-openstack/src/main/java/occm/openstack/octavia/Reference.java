package occm.openstack.octavia;

/** Another resource, as a list of children or parents names it. */
public record Reference(String id) {}
