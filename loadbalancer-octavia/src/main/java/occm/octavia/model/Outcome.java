package occm.octavia.model;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import occm.core.problem.Problem;

/**
 * Where an owner's load balancer stands after a reconcile. {@code changed} says whether the cloud
 * was written to on the way there.
 */
public sealed interface Outcome {
  /** What Octavia's health checks say. */
  enum Health {
    HEALTHY,
    SOME_MEMBERS_DOWN,
    POOL_DOWN
  }

  /** It matches the spec. The address is its floating IP, or else its VIP. */
  record Settled(
      List<PublishedAddress> published,
      String loadBalancerId,
      String address,
      Health health,
      boolean changed)
      implements Outcome {}

  /** It serves, but differs from the spec, and the mode forbids the repair. */
  record Held(List<PublishedAddress> published, Problem why, boolean changed) implements Outcome {}

  /** The cloud is busy. The owner is woken when that ends, or after {@code recheck}. */
  record Progressing(String activity, Duration recheck) implements Outcome {}

  /** It cannot get further until something changes. */
  record Failed(List<Problem> problems) implements Outcome {
    public static Failed of(List<Problem> earlier, Problem last) {
      return new Failed(Stream.concat(earlier.stream(), Stream.of(last)).toList());
    }
  }

  /** Nothing of the owner's is left. */
  record Deleted(boolean changed) implements Outcome {}
}
