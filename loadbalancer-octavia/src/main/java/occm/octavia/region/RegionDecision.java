package occm.octavia.region;

import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.problem.Reason;

/** Where one reconcile of a Service works. */
public sealed interface RegionDecision extends RegionPlanner.Result {
  /**
   * The region's engine serves or removes the load balancer.
   *
   * @param save whether the region must be on the Service first
   * @param unmoved why the load balancer is not in the region that the Service asks for
   */
  record Stay(String region, boolean save, Optional<Problem> unmoved) implements RegionDecision {
    /** Whether all is well, except that the user has yet to confirm a move. */
    public boolean awaitsRecreate() {
      return unmoved
          .filter(why -> why.reason() == Reason.LOAD_BALANCER_CHANGE_NEEDS_RECREATE)
          .isPresent();
    }
  }

  /**
   * The load balancer is removed from the region, and then the Service starts anew in {@code next}.
   */
  record Leave(String region, String loadBalancerId, String next) implements RegionDecision {}

  /** No region may be written to. */
  record Refuse(Problem why) implements RegionDecision {}

  /** A region that could not be asked may hold the load balancer. */
  record Unknown(Problem why) implements RegionDecision {}
}
