package occm.openstack.octavia;

import java.util.List;
import java.util.Optional;

public record Pool(
    String id,
    String name,
    String protocol,
    String lbAlgorithm,
    Optional<Persistence> sessionPersistence,
    List<Reference> loadbalancers,
    List<Reference> listeners,
    MemberChecksum members,
    String healthmonitorId,
    boolean tlsEnabled,
    String caTlsContainerRef,
    List<String> alpnProtocols,
    List<String> tags,
    String provisioningStatus,
    boolean adminStateUp)
    implements Provisioned {

  /** The timeout is 0 where there is none. */
  public record Persistence(String type, int persistenceTimeout) {}
}
