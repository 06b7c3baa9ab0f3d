package occm.app.lifecycle;

import java.time.Duration;
import java.util.function.Predicate;
import occm.core.problem.ProblemException;
import occm.core.queue.Backoff;
import occm.core.time.Timekeeper;
import occm.core.time.TokenBucket;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Retries a step of start-up, with back-off, until it succeeds or fails permanently. */
final class StartupRetry {
  private static final Logger LOG = LoggerFactory.getLogger(StartupRetry.class);
  private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(15));

  private StartupRetry() {}

  /** Throws the first failure that is {@code permanent}. */
  static void until(Runnable step, Predicate<ProblemException> permanent, Timekeeper time)
      throws InterruptedException {
    var warnings = new TokenBucket(1.0 / 30, 1, time);
    for (int failures = 1; ; failures++) {
      try {
        step.run();
        return;
      } catch (ProblemException failure) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        if (permanent.test(failure)) {
          throw failure;
        }
        if (warnings.tryTake()) {
          LOG.warn("{} Will keep trying.", failure.problem().message());
        }
      }
      time.sleep(BACKOFF.after(failures));
    }
  }
}
