package occm.core.node;

import java.util.List;
import java.util.Map;
import occm.core.model.NodeAddress;

/**
 * What a server gives its Node at initialisation. A value that the cloud lacks is empty.
 *
 * @param labels extra labels from the provider, which initialisation sets only if the Node lacks
 *     them
 */
public record Instance(
    String providerId,
    String type,
    String zone,
    String region,
    Map<String, String> labels,
    List<NodeAddress> addresses) {}
