package occm.sim;

import java.time.Duration;

/** A way for a call to go wrong. */
public sealed interface Fault {
  /** The service's own error body; nothing is done. A zero {@code retryAfter} sends no header. */
  record Status(int status, Duration retryAfter) implements Fault {
    public Status(int status) {
      this(status, Duration.ZERO);
    }
  }

  /** A gateway's HTML error page; nothing is done. */
  record GatewayPage(int status) implements Fault {}

  /** The connection closes; nothing is done. */
  record Outage() implements Fault {}

  /** No answer ever comes; nothing is done. */
  record Hang() implements Fault {}

  /** The call is done, and its answer takes this much longer. */
  record Slow(Duration delay) implements Fault {}

  /** The call is done, and the connection closes halfway through the body. */
  record CutOff() implements Fault {}

  /** The call is done, and the connection closes with no answer. */
  record AnswerLost() implements Fault {}

  /** The call is done, and a gateway answers with its error page. */
  record GatewayPageAfterCommit(int status) implements Fault {}

  /** No answer ever comes, and the call is done after this long on the cloud's clock. */
  record LateCommit(Duration after) implements Fault {}
}
