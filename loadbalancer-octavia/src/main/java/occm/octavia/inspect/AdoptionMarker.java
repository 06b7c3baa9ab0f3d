package occm.octavia.inspect;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.octavia.cloud.Cloud;
import occm.octavia.model.Capabilities;
import occm.octavia.model.Owner;
import occm.octavia.model.stored.Names;
import occm.octavia.model.stored.Tags;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia.Kind;

/**
 * Marks a load balancer for a Service to take over. The controller takes that as proof, since a
 * tenant cannot write to the cloud.
 */
public record AdoptionMarker(Cloud cloud) {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  public void mark(String loadBalancerId, Owner owner) throws InterruptedException {
    var root = settled(loadBalancerId);
    var tags = Tags.add(root.tags(), List.of(Tags.adoptionBy(owner)));
    if (!Capabilities.hasTags(cloud.octavia().version())) {
      // The in-tree provider's name holds the Service's UID, and so does the work of a tag.
      var name = new Names("", "", owner).inTreeLoadBalancer();
      cloud.octavia().update(Kind.LOAD_BALANCER, root.id(), Map.of("name", name));
    } else if (!tags.equals(root.tags())) {
      cloud.octavia().update(Kind.LOAD_BALANCER, root.id(), Map.of("tags", tags));
    }
    // Octavia shows the new tags only once it has finished.
    settled(loadBalancerId);
  }

  private LoadBalancer settled(String id) throws InterruptedException {
    var found = cloud.awaitSettled(id, cloud.time().elapsed().plus(PATIENCE));
    var status = found.map(LoadBalancer::provisioningStatus).orElse("DELETED");
    if (!status.equals("ACTIVE")) {
      throw new ProblemException(
          Reason.LOAD_BALANCER_IN_ERROR,
          "Load balancer %s is %s, so it cannot be marked.".formatted(id, status),
          "Run adopt again once it is ACTIVE. One in ERROR needs a failover.");
    }
    return found.orElseThrow();
  }
}
