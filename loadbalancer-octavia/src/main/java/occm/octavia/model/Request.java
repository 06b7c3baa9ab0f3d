package occm.octavia.model;

import java.util.List;
import java.util.stream.Stream;
import occm.core.problem.Problem;

/**
 * All that the planners know of one owner without asking the cloud.
 *
 * @param errors invalid settings. The spec has their defaults, so that members can still follow the
 *     Nodes and deletion works
 */
public record Request(
    LoadBalancerSpec spec,
    Goal goal,
    List<Problem> errors,
    List<Problem> warnings,
    SavedState saved,
    Cluster cluster,
    Inputs inputs) {

  /** What is to become of the load balancer, and why. */
  public enum Goal {
    SERVE,
    /** The owner stays, but no longer asks for a load balancer. */
    RELEASE,
    /** The owner is being deleted, and waits for its finalizer. */
    DELETE,
    /** The owner went without waiting for its finalizer, so its last copy still asks for one. */
    VANISHED
  }

  public boolean deleting() {
    return goal != Goal.SERVE;
  }

  public boolean asksForLoadBalancer() {
    return goal == Goal.SERVE || goal == Goal.VANISHED;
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
    return new Request(spec, goal, errors, warnings, other, cluster, inputs);
  }
}
