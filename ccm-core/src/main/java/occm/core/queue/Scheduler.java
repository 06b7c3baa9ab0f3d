package occm.core.queue;

import java.time.Duration;
import java.util.function.Function;

/**
 * Runs a controller's work. Controllers start no thread of their own, so a simulation can run them
 * step by step. A reconcile or pass that throws is logged and counts as {@link Next.Retry}.
 */
public interface Scheduler {
  <K> WorkQueue<K> queue(String name, int workers, Backoff backoff, Function<K, Next> reconcile);

  /** Runs the pass at once, and again {@code pause} after each one ends. */
  void every(String name, Duration pause, Runnable pass);
}
