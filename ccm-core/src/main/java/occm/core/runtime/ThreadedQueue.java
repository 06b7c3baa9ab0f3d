package occm.core.runtime;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.WorkQueue;
import occm.core.time.Timekeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** A {@link DelayingQueue} and its workers. Each reconcile runs on a new virtual thread. */
final class ThreadedQueue<K> implements WorkQueue<K> {
  private static final Logger LOG = LoggerFactory.getLogger(ThreadedQueue.class);

  private final String name;
  private final int workers;
  private final Function<K, Next> reconcile;
  private final Timekeeper time;
  private final DelayingQueue<K> keys;
  private final QueueMetrics metrics;
  private final Set<Thread> working = new HashSet<>();
  private boolean stopped;

  ThreadedQueue(
      String name,
      int workers,
      Backoff backoff,
      Function<K, Next> reconcile,
      Timekeeper time,
      MeterRegistry registry) {
    this.name = name;
    this.workers = workers;
    this.reconcile = reconcile;
    this.time = time;
    this.keys = new DelayingQueue<>(backoff);
    this.metrics = QueueMetrics.register(name, this::depth, this::runningFor, registry);
  }

  String name() {
    return name;
  }

  @Override
  public synchronized void addAfter(K key, Duration delay) {
    if (keys.add(key, time.elapsed().plus(delay))) {
      metrics.adds().increment();
      notifyAll();
    }
  }

  synchronized void dispatch() throws InterruptedException {
    while (!stopped) {
      var now = time.elapsed();
      var next = working.size() < workers ? keys.nextDue() : Optional.<Duration>empty();
      if (next.isEmpty()) {
        wait();
      } else if (next.get().compareTo(now) > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, next.get().minus(now).toNanos());
      } else {
        var entry = keys.take(now).orElseThrow();
        metrics.waits().record(now.minus(entry.due()));
        working.add(Thread.ofVirtual().name(name).start(() -> work(entry.key())));
      }
    }
  }

  /** Starts no more reconciles, and returns the threads of those under way. */
  synchronized List<Thread> stop() {
    stopped = true;
    notifyAll();
    return List.copyOf(working);
  }

  synchronized List<Duration> runningFor() {
    return keys.runningFor(time.elapsed());
  }

  private synchronized long depth() {
    return keys.depth(time.elapsed());
  }

  private void work(K key) {
    var began = time.elapsed();
    MDC.put("controller", name);
    if (!key.toString().equals(name)) {
      MDC.put("key", key.toString());
    }
    Next next = new Next.Retry();
    try {
      next = reconcile.apply(key);
    } catch (RuntimeException failure) {
      LOG.atLevel(isStopped() ? org.slf4j.event.Level.DEBUG : org.slf4j.event.Level.WARN)
          .setCause(failure)
          .log("Will try again");
    } finally {
      metrics.work().record(time.elapsed().minus(began));
      finish(key, next);
    }
  }

  private synchronized boolean isStopped() {
    return stopped;
  }

  private synchronized void finish(K key, Next next) {
    if (next instanceof Next.Retry) {
      metrics.retries().increment();
    }
    if (!(next instanceof Next.Done)) {
      metrics.adds().increment();
    }
    keys.finish(key, next, time.elapsed());
    working.remove(Thread.currentThread());
    notifyAll();
  }
}
