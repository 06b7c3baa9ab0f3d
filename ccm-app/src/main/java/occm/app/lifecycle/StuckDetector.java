package occm.app.lifecycle;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import occm.core.runtime.ThreadedScheduler;
import occm.core.time.Timekeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Detects a controller that hangs. One that is only waiting for a failing OpenStack does not count.
 */
final class StuckDetector {
  private static final Logger LOG = LoggerFactory.getLogger(StuckDetector.class);
  static final Duration LIMIT = Duration.ofMinutes(15);

  private final MeterRegistry registry;
  private final Timekeeper time;
  private double failedRequests;
  private Duration lastFailure;

  StuckDetector(MeterRegistry registry, Timekeeper time) {
    this.registry = registry;
    this.time = time;
    this.lastFailure = time.elapsed();
  }

  /** A reconcile is stuck once it has run for the limit, with no request to OpenStack failing. */
  synchronized boolean isStuck(ThreadedScheduler scheduler) {
    double failed =
        registry.find("openstack.api.request.errors").counters().stream()
            .mapToDouble(Counter::count)
            .sum();
    if (failed > failedRequests) {
      failedRequests = failed;
      lastFailure = time.elapsed();
    }
    var busy = scheduler.busyFor(LIMIT);
    if (busy.isEmpty() || time.elapsed().minus(lastFailure).compareTo(LIMIT) < 0) {
      return false;
    }
    LOG.error(
        "Work on {} has not ended in {} minutes, so the liveness probe fails",
        busy,
        LIMIT.toMinutes());
    return true;
  }
}
