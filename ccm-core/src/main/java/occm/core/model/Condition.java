package occm.core.model;

import occm.core.problem.Problem;
import occm.core.text.Printable;

/**
 * A status condition. Its status is True, False or Unknown. Its message may quote users and the
 * cloud, so it is made one printable line, and cut.
 */
public record Condition(String status, String reason, String message) {
  private static final int LONGEST_MESSAGE = 4000;

  public Condition {
    message = Printable.line(message, LONGEST_MESSAGE);
  }

  public static Condition failed(Problem why) {
    return new Condition("False", why.reason().toString(), why.message());
  }
}
