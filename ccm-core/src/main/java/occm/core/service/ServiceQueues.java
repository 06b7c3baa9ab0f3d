package occm.core.service;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import occm.core.model.ServiceName;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.RegionScheduler;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;

/** A queue of Services for each region, so that a region that hangs holds only its own workers. */
final class ServiceQueues implements WorkQueue<ServiceName> {
  private static final Duration OTHER_WORKER_ENDS = Duration.ofSeconds(1);

  private final Function<ServiceName, String> regionOf;
  private final Function<ServiceName, Next> reconcile;
  private final Map<String, WorkQueue<ServiceName>> byRegion = new HashMap<>();
  private final Set<ServiceName> running = ConcurrentHashMap.newKeySet();

  ServiceQueues(Function<ServiceName, String> regionOf, Function<ServiceName, Next> reconcile) {
    this.regionOf = regionOf;
    this.reconcile = reconcile;
  }

  void open(Scheduler scheduler, String region, int workers, Backoff backoff) {
    byRegion.put(
        region,
        new RegionScheduler(scheduler, region)
            .queue("service", workers, backoff, name -> run(region, name)));
  }

  @Override
  public void addAfter(ServiceName name, Duration delay) {
    requireNonNull(byRegion.get(regionOf.apply(name))).addAfter(name, delay);
  }

  /** A Service that changes its region can be in two queues at once. */
  private Next run(String region, ServiceName name) {
    if (!regionOf.apply(name).equals(region)) {
      add(name);
      return new Next.Done();
    }
    if (!running.add(name)) {
      return new Next.After(OTHER_WORKER_ENDS);
    }
    try {
      return reconcile.apply(name);
    } finally {
      running.remove(name);
    }
  }
}
