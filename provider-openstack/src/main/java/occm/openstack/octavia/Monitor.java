package occm.openstack.octavia;

public record Monitor(
    String id,
    String name,
    String type,
    int delay,
    int timeout,
    int maxRetries,
    int maxRetriesDown,
    String httpMethod,
    String urlPath,
    String expectedCodes,
    String provisioningStatus,
    boolean adminStateUp)
    implements Provisioned {}
