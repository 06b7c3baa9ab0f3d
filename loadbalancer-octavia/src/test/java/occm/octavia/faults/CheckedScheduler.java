package occm.octavia.faults;

import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import occm.core.problem.ProblemException;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import occm.octavia.faults.check.Violation;
import occm.octavia.faults.check.Violation.Rule;

/** Retries an expected failure, as the real scheduler does, and reports any other and any spin. */
final class CheckedScheduler implements Scheduler {
  private static final int MOST_STEPS = 50_000;

  private final Scheduler real;
  private final WriteChecker checker;
  private int steps;

  CheckedScheduler(Scheduler real, WriteChecker checker) {
    this.real = real;
    this.checker = checker;
  }

  @Override
  public <K> WorkQueue<K> queue(
      String name, int workers, Backoff backoff, Function<K, Next> reconcile) {
    return real.queue(name, workers, backoff, key -> runChecked(name, () -> reconcile.apply(key)));
  }

  @Override
  public void every(String name, Duration pause, Runnable pass) {
    real.every(
        name,
        pause,
        () ->
            runChecked(
                name,
                () -> {
                  pass.run();
                  return new Next.Done();
                }));
  }

  private Next runChecked(String name, Supplier<Next> work) {
    if (++steps > MOST_STEPS) {
      throw new Violation(Rule.STOPS_WRITING, "the queue " + name + " spins");
    }
    try {
      return work.get();
    } catch (ProblemException _) {
      return new Next.Retry();
    } catch (RuntimeException bug) {
      checker.report(
          new Violation(
              Rule.NO_EXCEPTION, bug + " at " + Stream.of(bug.getStackTrace()).limit(4).toList()));
      return new Next.Retry();
    }
  }
}
