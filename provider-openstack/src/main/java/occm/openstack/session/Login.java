package occm.openstack.session;

import java.util.List;

/** What Keystone says of a token. The names may be empty. */
public record Login(
    String userId,
    String userName,
    String projectId,
    String projectName,
    List<String> roles,
    Catalog catalog) {}
