package occm.openstack.access;

import java.util.Map;
import occm.openstack.api.ServiceType;
import occm.openstack.config.EndpointInterface;

/** Which of the catalog's endpoints are ours. An empty region stands for any. */
public record EndpointChoice(
    String region, EndpointInterface via, Map<ServiceType, ApiRoot> overrides) {}
