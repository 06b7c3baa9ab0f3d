package occm.octavia.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.problem.Problem;

/**
 * All that the planners know of one owner without asking the cloud.
 *
 * @param errors invalid settings. The spec has their defaults, so that members can still follow the
 *     Nodes and deletion works
 * @param misspeltRestriction present if nothing may be opened, since a misspelt annotation seems to
 *     ask for less access
 */
public record Request(
    LoadBalancerSpec spec,
    Goal goal,
    List<Problem> errors,
    List<Problem> warnings,
    Optional<Problem> misspeltRestriction,
    SavedState saved,
    Cluster cluster,
    Inputs inputs) {

  /** What is to become of the load balancer, and why. */
  public enum Goal {
    SERVE,
    /** The owner stays, but no longer asks for a load balancer. */
    RELEASE,
    /** The owner is being deleted, or has gone. */
    DELETE
  }

  public boolean deleting() {
    return goal != Goal.SERVE;
  }

  public Names names() {
    return spec.names();
  }

  public Owner owner() {
    return spec.names().owner();
  }

  public Stream<Cluster.Peer> peers() {
    return cluster.owners().stream().filter(peer -> !peer.owner().uid().equals(owner().uid()));
  }

  public Request with(SavedState other) {
    return new Request(spec, goal, errors, warnings, misspeltRestriction, other, cluster, inputs);
  }

  public Request with(LoadBalancerSpec other) {
    return new Request(other, goal, errors, warnings, misspeltRestriction, saved, cluster, inputs);
  }
}
