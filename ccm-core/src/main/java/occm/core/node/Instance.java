package occm.core.node;

import java.util.List;
import java.util.Map;
import occm.core.model.NodeAddress;

/**
 * What a server gives its Node at initialisation. A value that the cloud lacks is empty.
 *
 * @param labels the provider's own, which never replace a Node's
 */
public record Instance(
    String providerId,
    String type,
    String zone,
    String region,
    Map<String, String> labels,
    List<NodeAddress> addresses) {}
