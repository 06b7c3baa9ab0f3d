package occm.openstack.instances;

import java.util.Optional;
import java.util.function.Supplier;

/**
 * The machine that this process runs on.
 *
 * @param serverId reads the instance metadata, so it is asked only when all else has failed
 */
public record LocalServer(String hostName, Supplier<Optional<String>> serverId) {}
