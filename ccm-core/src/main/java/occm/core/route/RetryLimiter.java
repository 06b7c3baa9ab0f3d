package occm.core.route;

import java.time.Duration;
import java.util.Optional;
import occm.core.queue.Backoff;
import occm.core.time.Timekeeper;

/**
 * Applies a back-off to repeated attempts at the same unfinished work. Different work may start at
 * once.
 */
final class RetryLimiter<W> {
  private final Backoff backoff;
  private final Timekeeper time;
  private Optional<W> unfinished = Optional.empty();
  private int attempts;
  private Duration notBefore = Duration.ZERO;

  RetryLimiter(Backoff backoff, Timekeeper time) {
    this.backoff = backoff;
    this.time = time;
  }

  /** Whether to try now. If so, the attempt counts as failed until {@link #finished}. */
  boolean begin(W work) {
    boolean same = unfinished.equals(Optional.of(work));
    if (same && time.elapsed().compareTo(notBefore) < 0) {
      return false;
    }
    unfinished = Optional.of(work);
    attempts = same ? attempts + 1 : 1;
    notBefore = time.elapsed().plus(backoff.after(attempts));
    return true;
  }

  void finished() {
    unfinished = Optional.empty();
  }
}
