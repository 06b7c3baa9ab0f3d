package occm.core.queue;

import java.time.Duration;
import java.util.function.Function;

/**
 * Names one region's queues and passes after it, so that logs and metrics tell them apart.
 *
 * @param region empty for the first region, whose queues keep their plain names
 */
public record RegionScheduler(Scheduler shared, String region) implements Scheduler {
  @Override
  public <K> WorkQueue<K> queue(
      String name, int workers, Backoff backoff, Function<K, Next> reconcile) {
    return shared.queue(qualified(name), workers, backoff, reconcile);
  }

  @Override
  public void every(String name, Duration pause, Runnable pass) {
    shared.every(qualified(name), pause, pass);
  }

  private String qualified(String name) {
    return region.isEmpty() ? name : name + "/" + region;
  }
}
