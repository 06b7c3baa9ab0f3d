package occm.e2e;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/**
 * How the rig waits: it looks often, and gives up only when even a loaded machine should be done.
 */
public final class Patience {
  private Patience() {}

  public static ConditionFactory await(String what) {
    return Awaitility.await(what)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100))
        .atMost(Duration.ofMinutes(2));
  }
}
