package occm.core.queue;

import java.time.Duration;

/** What a reconcile asks of the queue. */
public sealed interface Next {
  /** Nothing until the key is queued again. Resets the back-off. */
  record Done() implements Next {}

  /** Again after this long, or sooner if the key is queued. Leaves the back-off as it is. */
  record After(Duration delay) implements Next {}

  /** Again after the key's back-off, which then grows. */
  record Retry() implements Next {}
}
