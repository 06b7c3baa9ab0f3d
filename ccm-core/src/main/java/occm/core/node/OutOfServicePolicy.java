package occm.core.node;

import java.time.Duration;
import occm.core.model.Node;
import occm.core.model.Taint;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.safety.Mode;

/**
 * Decides which Nodes get the out-of-service taint. Kubernetes detaches a tainted Node's volumes by
 * force, which corrupts them if the server still writes.
 *
 * @param after how long the server must have been stopped; 0 for never
 * @param most how many of the cluster's Nodes may carry the taint at once
 */
public record OutOfServicePolicy(Duration after, int most) {
  public static final OutOfServicePolicy NEVER = new OutOfServicePolicy(Duration.ZERO, 1);
  public static final String TAINT = "node.kubernetes.io/out-of-service";

  /** Kubernetes ignores the taint's value, so it can tell our taint from an operator's. */
  public static final String OWN_VALUE = "server-stopped";

  /** What becomes of one Node. */
  public sealed interface Decision {
    record Leave() implements Decision {}

    record AddTaint() implements Decision {}

    record Withhold(Problem why) implements Decision {}
  }

  /**
   * Decides for a Node whose server has just been seen as {@link Power#OFF}.
   *
   * @param carrying how many other Nodes have the taint, whoever set it
   */
  public Decision decide(Node node, Duration stoppedFor, long carrying, Mode mode) {
    // A server that was matched by its name alone may be another machine.
    if (after.isZero()
        || stoppedFor.compareTo(after) < 0
        || node.ready()
        || node.providerId().isEmpty()
        || node.hasTaint(TAINT)) {
      return new Decision.Leave();
    }
    if (mode == Mode.PAUSED) {
      return withhold("[Global] mode is paused", "Set it to repair.");
    }
    return carrying < most
        ? new Decision.AddTaint()
        : withhold(
            "the limit of Nodes with that taint, %d, is reached".formatted(most),
            "Start or delete their servers, raise [Node] max-out-of-service, or set the taint yourself.");
  }

  static boolean isOwn(Taint taint) {
    return taint.key().equals(TAINT) && taint.value().equals(OWN_VALUE);
  }

  private static Decision withhold(String because, String fix) {
    return new Decision.Withhold(
        new Problem(
            Reason.OUT_OF_SERVICE_WITHHELD,
            "The server is stopped, but the Node was not tainted as out of service, since %s."
                .formatted(because),
            fix));
  }
}
