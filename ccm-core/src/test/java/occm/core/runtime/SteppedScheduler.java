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
  private record Lane<K>(Agenda<K> agenda, Function<K, Next> reconcile) {}

  private final ManualTime time;
  private final List<Lane<?>> lanes = new ArrayList<>();

  public SteppedScheduler(ManualTime time) {
    this.time = time;
  }

  @Override
  public <K> WorkQueue<K> queue(
      String name, int workers, Backoff backoff, Function<K, Next> reconcile) {
    var agenda = new Agenda<K>(backoff);
    lanes.add(new Lane<>(agenda, reconcile));
    return (key, delay) -> agenda.add(key, time.elapsed().plus(delay));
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
          lanes.stream()
              .filter(lane -> due(lane).compareTo(end) <= 0)
              .min(comparing(SteppedScheduler::due));
      var wait = next.map(SteppedScheduler::due).orElse(end).minus(time.elapsed());
      time.advance(wait.isNegative() ? Duration.ZERO : wait);
      if (next.isEmpty()) {
        return;
      }
      step(next.get());
    }
  }

  private <K> void step(Lane<K> lane) {
    var key = lane.agenda().take(time.elapsed()).orElseThrow().key();
    lane.agenda().finish(key, lane.reconcile().apply(key), time.elapsed());
  }

  private static Duration due(Lane<?> lane) {
    return lane.agenda().nextDue().orElse(Duration.ofDays(1000));
  }
}
