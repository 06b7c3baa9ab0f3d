package occm.openstack.octavia;

import java.util.List;
import java.util.Map;

public record Listener(
    String id,
    String name,
    String protocol,
    int protocolPort,
    String operatingStatus,
    List<Reference> loadbalancers,
    String defaultPoolId,
    int connectionLimit,
    Map<String, String> insertHeaders,
    String defaultTlsContainerRef,
    List<String> sniContainerRefs,
    String clientCaTlsContainerRef,
    String clientAuthentication,
    List<String> tlsVersions,
    String tlsCiphers,
    List<String> alpnProtocols,
    int timeoutClientData,
    int timeoutMemberConnect,
    int timeoutMemberData,
    int timeoutTcpInspect,
    List<String> allowedCidrs,
    List<String> tags,
    String provisioningStatus,
    boolean adminStateUp)
    implements Provisioned {}
