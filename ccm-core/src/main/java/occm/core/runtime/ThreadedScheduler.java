package occm.core.runtime;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import occm.core.time.Interruptible;
import occm.core.time.Timekeeper;

/**
 * The scheduler of a running process. Nothing runs before {@link #start()}, so a controller can
 * finish setting itself up first.
 */
public final class ThreadedScheduler implements Scheduler {
  private final Timekeeper time;
  private final MeterRegistry registry;
  private final List<ThreadedQueue<?>> queues = new CopyOnWriteArrayList<>();
  private final Deque<ThreadedQueue<?>> unstarted = new ArrayDeque<>();
  private boolean stopped;

  public ThreadedScheduler(Timekeeper time, MeterRegistry registry) {
    this.time = time;
    this.registry = registry;
  }

  @Override
  public synchronized <K> WorkQueue<K> queue(
      String name, int workers, Backoff backoff, Function<K, Next> reconcile) {
    var queue = new ThreadedQueue<>(name, workers, backoff, reconcile, time, registry);
    queues.add(queue);
    unstarted.add(queue);
    return queue;
  }

  @Override
  public void every(String name, Duration pause, Runnable pass) {
    Function<String, Next> once =
        _ -> {
          pass.run();
          return new Next.After(pause);
        };
    queue(name, 1, new Backoff(pause, pause), once).add(name);
  }

  /** Starts the queues and passes that were registered since the last call. */
  public synchronized void start() {
    while (!stopped && !unstarted.isEmpty()) {
      var queue = unstarted.remove();
      Thread.ofVirtual().name(queue.name()).start(Interruptible.of(queue::dispatch));
    }
  }

  /** The queues and passes with a reconcile that has been running for at least this long. */
  public List<String> busyFor(Duration limit) {
    return queues.stream()
        .filter(queue -> queue.runningFor().stream().anyMatch(age -> age.compareTo(limit) >= 0))
        .map(ThreadedQueue::name)
        .toList();
  }

  /**
   * Starts nothing more, lets what is under way run for {@code grace}, and then interrupts it.
   *
   * @return whether all of it ended within {@code patience} of the interrupt
   */
  public boolean stop(Duration grace, Duration patience) throws InterruptedException {
    synchronized (this) {
      stopped = true;
    }
    var threads = queues.stream().flatMap(queue -> queue.stop().stream()).toList();
    if (join(threads, grace)) {
      return true;
    }
    threads.forEach(Thread::interrupt);
    return join(threads, patience);
  }

  private boolean join(List<Thread> threads, Duration limit) throws InterruptedException {
    var end = time.elapsed().plus(limit);
    for (var thread : threads) {
      if (!thread.join(end.minus(time.elapsed()))) {
        return false;
      }
    }
    return true;
  }
}
