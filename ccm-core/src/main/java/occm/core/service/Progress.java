package occm.core.service;

import java.time.Duration;
import java.util.List;
import occm.core.model.Condition;
import occm.core.model.Ingress;
import occm.core.problem.Problem;

/** Where a Service's load balancer stands after a reconcile. */
public sealed interface Progress {
  /**
   * It matches the Service.
   *
   * @param changed whether the cloud was written to since it last did
   */
  record Ready(List<Ingress> ingress, Condition health, boolean changed) implements Progress {}

  /**
   * The cloud is busy. The Service is woken when that ends, or after {@code recheck}.
   *
   * @param keepsServing whether the work leaves traffic as it is, as a change of members does
   */
  record Working(String activity, Duration recheck, boolean keepsServing) implements Progress {}

  /** It cannot get further until something changes. */
  record Failed(List<Problem> problems) implements Progress {}

  /** Nothing of the Service's is left. */
  record Removed(boolean changed) implements Progress {}
}
