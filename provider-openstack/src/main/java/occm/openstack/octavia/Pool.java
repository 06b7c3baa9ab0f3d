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
    List<String> tags) {

  public record Persistence(String type) {}
}
