package occm.core.runtime;

import static java.util.Comparator.comparing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import occm.core.time.ManualTime;

/** Runs queues and passes on the caller's thread, and moves the clock to each one's time. */
public final class SteppedScheduler implements Scheduler {
  private record Queue<K>(DelayingQueue<K> keys, Function<K, Next> reconcile) {}

  private final ManualTime time;
  private final List<Queue<?>> queues = new ArrayList<>();

  public SteppedScheduler(ManualTime time) {
    this.time = time;
  }

  @Override
  public <K> WorkQueue<K> queue(
      String name, int workers, Backoff backoff, Function<K, Next> reconcile) {
    var keys = new DelayingQueue<K>(backoff);
    queues.add(new Queue<>(keys, reconcile));
    return (key, delay) -> keys.add(key, time.elapsed().plus(delay));
  }

  @Override
  public void every(String name, Duration pause, Runnable pass) {
    this.<String>queue(
            name,
            1,
            new Backoff(pause, pause),
            _ -> {
              pass.run();
              return new Next.After(pause);
            })
        .add(name);
  }

  public void runSeconds(int seconds) {
    var end = time.elapsed().plusSeconds(seconds);
    while (true) {
      var next =
          queues.stream()
              .filter(queue -> due(queue).compareTo(end) <= 0)
              .min(comparing(SteppedScheduler::due));
      var wait = next.map(SteppedScheduler::due).orElse(end).minus(time.elapsed());
      time.advance(wait.isNegative() ? Duration.ZERO : wait);
      if (next.isEmpty()) {
        return;
      }
      step(next.get());
    }
  }

  private <K> void step(Queue<K> queue) {
    var key = queue.keys().take(time.elapsed()).orElseThrow().key();
    queue.keys().finish(key, queue.reconcile().apply(key), time.elapsed());
  }

  private static Duration due(Queue<?> queue) {
    return queue.keys().nextDue().orElse(Duration.ofDays(1000));
  }
}
