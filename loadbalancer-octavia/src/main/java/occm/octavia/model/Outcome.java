package occm.octavia.model;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import occm.core.problem.Problem;

/** The result of a reconcile. {@code changed} says whether the reconcile wrote to the cloud. */
public sealed interface Outcome {
  /** What Octavia's health checks say. */
  enum Health {
    HEALTHY,
    SOME_MEMBERS_DOWN,
    POOL_DOWN
  }

  /**
   * Nothing is left to do.
   *
   * @param address the floating IP, or else its VIP
   * @param shortfalls why the load balancer passes no traffic, or differs from the spec
   */
  record Settled(
      List<PublishedAddress> published,
      String loadBalancerId,
      String address,
      Health health,
      List<Problem> shortfalls,
      boolean changed)
      implements Outcome {}

  /** The load balancer serves but differs from the spec, and the mode forbids the repair. */
  record Held(List<PublishedAddress> published, Problem why, boolean changed) implements Outcome {}

  /**
   * The cloud is busy. The owner is requeued when the work ends, or after {@code recheck}.
   *
   * @param keepsServing whether the work leaves traffic as it is, as a change of members does
   */
  record Progressing(String activity, Duration recheck, boolean keepsServing) implements Outcome {
    public Progressing(String activity, Duration recheck) {
      this(activity, recheck, false);
    }
  }

  /** The reconcile cannot go on until something changes. */
  record Failed(List<Problem> problems) implements Outcome {
    public static Failed of(List<Problem> earlier, Problem last) {
      return new Failed(Stream.concat(earlier.stream(), Stream.of(last)).toList());
    }
  }

  /** All of the owner's resources are gone. */
  record Deleted(boolean changed) implements Outcome {}
}
