package occm.openstack.transport;

import java.io.IOException;

/** An answer passed the limit of the {@link AnswerBudget}, and the rest was not read. */
public final class AnswerTooLargeException extends IOException {
  AnswerTooLargeException(int limitMebibytes) {
    super("it is larger than the limit of " + limitMebibytes + " MiB");
  }
}
