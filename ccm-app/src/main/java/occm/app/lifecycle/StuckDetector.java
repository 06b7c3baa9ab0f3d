package occm.app.lifecycle;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.kube.CachedCluster;
import occm.core.runtime.ThreadedScheduler;
import occm.core.time.Timekeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Detects a controller or a cache that hangs. Waiting for OpenStack or an API server that is down
 * does not count, since a restart would not help.
 */
final class StuckDetector {
  private static final Logger LOG = LoggerFactory.getLogger(StuckDetector.class);
  static final Duration LIMIT = Duration.ofMinutes(15);
  static final Duration CACHE_LIMIT = Duration.ofMinutes(10);
  private static final Pattern UNSERVED = Pattern.compile("<error>|429|5..");

  private final MeterRegistry registry;
  private final Timekeeper time;
  private double failedRequests;
  private Duration lastFailure;

  StuckDetector(MeterRegistry registry, Timekeeper time) {
    this.registry = registry;
    this.time = time;
    this.lastFailure = time.elapsed();
  }

  /** A cache takes a step every few minutes even during an outage. */
  static boolean isStuck(CachedCluster cluster) {
    boolean stuck = cluster.isIdleFor(CACHE_LIMIT);
    if (stuck) {
      LOG.error(
          "The watch on Nodes or Services has hung for {} minutes, so the liveness probe fails",
          CACHE_LIMIT.toMinutes());
    }
    return stuck;
  }

  /** A reconcile is stuck once it has run for the limit, while both servers served each request. */
  synchronized boolean isStuck(ThreadedScheduler scheduler) {
    double failed = unservedRequests();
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

  /** A 404 or a 409 is no sign of an outage, and must not hide a hang. */
  private double unservedRequests() {
    var openStack = registry.find("occm.openstack.unserved.requests");
    var kubernetes = registry.find("rest_client_requests").tag("code", UNSERVED.asMatchPredicate());
    return Stream.concat(openStack.counters().stream(), kubernetes.counters().stream())
        .mapToDouble(Counter::count)
        .sum();
  }
}
